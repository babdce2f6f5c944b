import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applySafeFixes, check, checkFile } from "../../../tapes/doctor/doctor.ts";
import { MACHINE_IDS } from "../../../tapes/common/machine-id.ts";
import { BODIES } from "../basic/generated-lines.ts";

const said = (listing, machine) =>
  check(listing, machine).map(({ line, column, severity, message }) => `${line}:${column} ${severity} ${message}`);

describe("a slip is explained, and safely mended", () => {
  test.each([
    ["bbc", "10 GOTO 1O", "10 GOTO 10", "1O has a letter where a digit belongs"],
    ["spectrum", "10 GOTO l0", "10 GOTO 10", "l0 has a letter"],
    ["vic20", "1O PRINT", "10 PRINT", "the line number 1O"],
    ["dragon", "10 PRINT 1Ø", "10 PRINT 10", "no character Ø"],
    ["vic20", "10 F0R I=1 TO 2:NEXT", "10 FOR I=1 TO 2:NEXT", "F0R should be FOR"],
    ["spectrum", "10 PR INT 1", "10 PRINT 1", "PRINT is split by a space"],
    ["vic20", "10 GOT 10", "10 GOTO 10", "GOT should be GOTO"],
    ["dragon", "10 LE T=6", "10 LET T=6", "LE should be LET"],
    ["dragon", "10 A=1:B=1:IF A = BTHEN 10", "10 A=1:B=1:IF A = B THEN 10", "THEN needs a space"],
    ["bbc", "10 FOR I=1 to 2:NEXT", "10 FOR I=1 TO 2:NEXT", "to must be in capitals"],
    ["spectrum", "10 A=1", "10 LET A=1", "needs LET"],
    ["spectrum", "10 IF 1 THEN 10", "10 IF 1 THEN GO TO 10", "needs GO TO"],
    ["bbc", '10 PRINT "HELLO', '10 PRINT "HELLO"', "a quote with no partner"],
    ["vic20", "10 F0RK=1T01O:NEXT", "10 FORK=1TO10:NEXT", "F0R should be FOR"],
    ["vic20", "10 f0r k=1 t0 1o:next", "10 for k=1 to 10:next", "f0r should be for"],
    ["vic20", "10 A=1:IFA=1THENPRNTA", "10 A=1:IFA=1THENPRINTA", "PRNT should be PRINT"],
    ["dragon", "10 A=1:B=2:F0R I=A T0 B\n20 NEXT I", "10 A=1:B=2:FOR I=A TO B\n20 NEXT I", "F0R should be FOR"],
    ["dragon", "10 FOR I=1 TO 2:NEXT 1", "10 FOR I=1 TO 2:NEXT I", "1 should be I"],
    ["dragon", "10 G0SUB 1OO:P0KE 1O24,65:END\n100 RETURN", "10 GOSUB 100:POKE 1024,65:END\n100 RETURN", "G0SUB"],
    ["bbc", "10 ?&7O=1NT(2.5)", "10 ?&70=INT(2.5)", "&7O has a letter"],
    ["bbc", "10CLS\n201F 1 CLS\n30END", "10CLS\n20IF 1 CLS\n30END", "has run into the word after it"],
    ["vic20", "1OPRINT\n2OGOTO1O", "10PRINT\n20GOTO10", "the line number 1O"],
    ["vic20", "10 PR1NT CHRS(6S)", "10 PRINT CHR$(65)", "PR1NT should be PRINT"],
    ["spectrum", "10 G0 T0 1O", "10 GO TO 10", "G0 T0 should be GO TO"],
    ["bbc", "10 PRNT 1:PRNT 2:G0TO 1O\r\n", "10 PRINT 1:PRINT 2:GOTO 10\r\n", "PRNT should be PRINT"],
  ])("%s: %s", (machine, listing, mended, message) => {
    expect(said(listing, machine)[0]).toContain(message);
    expect(applySafeFixes(listing, machine)).toBe(mended);
    expect(check(mended, machine)).toEqual([]);
  });
});

describe("a fault with no sure cure is shown, and left alone", () => {
  test.each([
    ["vic20", "10 A=1:B=2:IF AB THEN 10", /^1:15 warning AB is never set.*comparison.* between A and B/],
    ["spectrum", '10 INPUT a$: IF a$"Y" THEN STOP', /error a comparison .* between a\$ and "Y"/],
    ["bbc", "10 Q=1:IF QINT(Q) THEN 10", /error the array QINT is never dimensioned; perhaps/],
    ["dragon", "10 PRINT INT(1+(2*3)", /^1:13 error this bracket is never closed/],
    ["bbc", "10 PRINT 1)", /^1:11 error this bracket closes nothing/],
    ["spectrum", '10 PRINT "A;1:STOP', /error .* quote with no partner/],
    ["vic20", '10 A="B"', /^1:6 error a number is needed here, not a string/],
    ["vic20", '10 PRINT LEN "A"', /error expected "\(".*would do on the ZX Spectrum, BBC Micro and Electron/],
    ["bbc", "10 PRINT\n10 END", /^2:1 error there is already a line 10/],
    ["bbc", "10 PRINT\n300 PRINT\n30 PRINT\n40 END", /^2:1 warning line 300 is out of order/],
    ["bbc", "10 PRINT 1\nEND\n30 PRINT 1234567890", /^2:1 error this line has no number/],
    ["spectrum", "10000 STOP", /^1:1 error .* stop at 9999/],
    ["dragon", "10 ON 1 GOSUB 20,30:END\n20 RETURN", /^1:18 error there is no line 30/],
    ["spectrum", "10 GO TO 15\n20 STOP", /note there is no line 15, so this goes to line 20/],
    ["spectrum", "10 GO TO 75", /warning there is no line 75, so the program ends here/],
    ["spectrum", "10 GO SUB 210: STOP\n200 PRINT\n220 RETURN", /warning .* and nothing leads to line 200/],
    ["vic20", '10 PRINT "A:GOTO 10', /warning this line has a quote with no partner/],
    ["vic20", "10 POKE 36879,300", /^1:15 error 300 is too big/],
    ["bbc", "10 DIM A(5):A(6)=1", /warning the array A is dimensioned only up to 5/],
    ["vic20", "10 PRINT 1 GOTO 10", /error a colon is missing before GOTO/],
    ["vic20", "10 A=1;B=A:PRINT B", /^1:7 error ";" will not do here; is it ":"/],
    ["vic20", "10 SCNCLR", /warning SCNCLR is not in Commodore BASIC: this listing needs the Super Expander/],
    ["vic20", "10 j=rjoy(0)", /error RJOY .* needs the Super Expander/],
    ["spectrum", '10 PLAY "abc"', /warning PLAY .* needs a 128K Spectrum/],
    ["spectrum", '10 SAVE *"m";1;"game"', /error this form of SAVE needs an Interface 1/],
    ["bbc", "10 PRINT PI2", /error PI2 is never set/],
    ["bbc", '10 IF GTime PRINT "LATE"', /error GTime is never set/],
    ["vic20", "10 PRINT O", /warning O is never set/],
    ["vic20", "10 I=1:A=2I:PRINT A", /error 2I has a letter/],
    ["vic20", "10 GOSUB 20\n20 END", /warning no RETURN can be reached/],
    ["vic20", "10 RETURN", /error RETURN without GOSUB/],
    ["bbc", "10 NEXT I", /^1:9 error NEXT without FOR/],
    ["bbc", "10 FOR I=1 TO 2:NEXT I\n20 NEXT I", /^2:9 warning NEXT without FOR/],
    ["vic20", "10 FOR I=1 TO 2:PRINT I", /warning FOR I never reaches a NEXT/],
    ["vic20", "10 READ A", /error there is no DATA/],
    ["dragon", "10 N=4:FOR I=1 TO N:READ A:NEXT\n20 DATA 1,2,3", /^1:21 error too little DATA: .* 3 items/],
    ["bbc", '10 READ A$:IF A$="END" THEN STOP\n20 GOTO 10\n30 DATA A,B', /error too little DATA/],
    ["spectrum", '10 READ a,b,c$\n20 DATA 1,"X"', /error this reads "X" in line 20 as a number/],
    ["spectrum", "10 PRINT x", /^1:10 error x is never set/],
    ["bbc", "10 GOSUB 20:END\n20 PRINT X:RETURN\n30 PRINT Y:RETURN", /^2:10 error X is never set/],
    ["bbc", "10 PROCa:END\n20 DEFPROCa:GOSUB 30:ENDPROC\n30 PRINT X:RETURN", /^3:10 error X is never set/],
    ["vic20", "10 PRINT X", /^1:10 warning X is never set, so it is always zero/],
    ["bbc", "10 A(1)=2", /error the array A is never dimensioned/],
    ["dragon", "10 A(11)=2", /error .* subscripts stop at 10/],
    ["bbc", "10 PROCgo", /error PROC go is never defined/],
    [
      "vic20",
      "10 CLS",
      /error CLS is a keyword on the ZX Spectrum, BBC Micro, Electron and Dragon 32, but not on the VIC-20/,
    ],
    ["vic20", "10 A$=INKEY$", /error INKEY\$ is a keyword on/],
    ["vic20", "10 SCORE=1", /error SCORE cannot be a name .* finds OR in it/],
    ["vic20", "10 STAR=1", /error .* keeps the name ST/],
    ["dragon", "10 SPEED=1:SPIN=2", /warning SPIN and SPEED are one variable/],
    ["spectrum", '10 LET name$="A"', /error .* a string's name is one letter/],
    ["vic20", `10 REM ${"X".repeat(82)}`, /warning this line has 89 characters/],
    ["bbc", `10 REM ${"X".repeat(250)}`, /error this line takes 253 bytes/],
    ["spectrum", "10 PRINT AT 22,0;1", /^1:13 error row 22 is off the screen/],
    ["dragon", "10 PRINT @ 512,1", /error position 512 is off the screen/],
    ["bbc", "10 MODE 5:PRINT TAB(20,1);1", /warning column 20 is off the screen/],
    ["vic20", '10 PRINT "A LINE THAT IS TOO WIDE FOR IT"', /note this text will not fit on one row/],
    ["vic20", "10 DIM A(1000)", /warning memory runs out here: .* without a RAM expansion/],
    ["electron", "10 MODE 2:DIM A(2000)", /error memory runs out here: .* its arrays and its screen mode/],
  ])("%s: %s", (machine, listing, message) => {
    expect(said(listing, machine)).toEqual([expect.stringMatching(message)]);
    expect(applySafeFixes(listing, machine)).toBe(listing);
  });
});

describe.each(MACHINE_IDS)("several slips in one statement, on the %s,", (machine) => {
  test.each([
    ["10 F0R K=1 T0 1O\n20 NEXT K", "10 FOR K=1 TO 10\n20 NEXT K"],
    ["20 GOT0 4O\n40 STOP", "20 GOTO 40\n40 STOP"],
    ["40 LET T=1\n50 IF T>5O THEN G0T0 7O\n70 STOP", "40 LET T=1\n50 IF T>50 THEN GOTO 70\n70 STOP"],
    ["10 LET A=1\n20 1F A=1O 0R A=2O THEN PRNT 3O", "10 LET A=1\n20 IF A=10 OR A=20 THEN PRINT 30"],
    ["10 F0R I=1 T0 3\n20 PRINT 2+I\n30 NEXT I", "10 FOR I=1 TO 3\n20 PRINT 2+I\n30 NEXT I"],
    ["10 READ A,B\n20 DATA 169,2O5", "10 READ A,B\n20 DATA 169,205"],
  ])("are all mended, and no other line is blamed: %j", (listing, meant) => {
    const damaged = listing.split("\n").findIndex((row, index) => row !== meant.split("\n")[index]) + 1;
    expect([...new Set(check(listing, machine).map(({ line }) => line))]).toEqual([damaged]);
    expect(applySafeFixes(listing, machine)).toBe(meant);
  });
});

describe("the cause is blamed, and not its effects", () => {
  test.each([
    ["bbc", "10 SCROE=0\n20 PRINT SCORE\n30 PRINT SCORE", /^1:4 error SCROE is never used, .* is this SCORE/],
    ["dragon", "10 GOTO 130\n120 PRINT\n13 PRINT\n140 GOTO 130", /^3:1 error line 13 is out of order.* is it 130/],
    ["vic20", "10 A+5\n20 PRINT A", /^1:5 error/],
    ["bbc", "10 PRINT 1):A=1\n20 PRINT A", /^1:11 error/],
    ["vic20", "10 FOR I=0 TO 1:READ A:POKE 828+I,A:NEXT\n20 DATA 169205,96", /^2:9 error 169205 is too big/],
    ["dragon", "10 READ A$,B\n20 DATA X,2O5", /^2:11 error 2O5 has a letter/],
    ["bbc", "10 READ A$,B\n20 DATA X,2O5", /^2:11 error 2O5 has a letter/],
  ])("%s: %j", (machine, listing, message) => {
    expect(said(listing, machine)).toEqual([expect.stringMatching(message)]);
  });
});

describe("what runs has no error, and no safe fix", () => {
  test.each([
    ["vic20", '10 OPEN 1,3:PRINT#1,"OPEN"\n20 CLOSE 1,3', []],
    ["dragon", '10 FOR R=1 TO 2:FOR C=1 TO 5:READ W$:IF W$="" THEN C=5\n20 NEXT:NEXT\n30 DATA A,B,"",C,""', []],
    ["vic20", "10 FOR I=1 TO 9:READ A:IF A<0 THEN I=9\n20 NEXT\n30 DATA 1,-1", []],
    ["vic20", "10 READ A:CLR:READ A\n20 DATA 1", []],
    ["spectrum", '10 PRINT "twice"\n20 STOP\n10 PRINT "twice"\n20 STOP', ["note", "note"]],
    ["bbc", "10 PRINT 1\n20 END\n10 PRINT 2+2", ["warning"]],
    ["dragon", "10 IF PEEK(65535)=27 THEN WIDTH32\n20 PRINT", ["note"]],
    ["dragon", "10 C=PEEK(65535):IF C<>27 THEN 30\n20 PALETTE 0,0\n30 PRINT", ["note"]],
    ["dragon", '10 INPUT A$:IF A$="SAVE" THEN WRITE #1,A$', ["warning"]],
    ["dragon", '10 PRINT "NO CLOSING QUOTE\n20 PRINT "STILL RUNS"', ["note"]],
    ["spectrum", '10 GO SUB 100: STOP\n110 PRINT "found": RETURN', ["note"]],
    ["spectrum", "10 GO TO 9999", ["note"]],
    ["spectrum", "10 POKE 23659,0: PRINT AT 22,0;1: POKE 23659,2", []],
    ["vic20", '10 GOSUB 20 "TITLE":END\n20 RETURN', ["warning"]],
    ["vic20", "10 END\n20 (C) 1983", ["warning"]],
    ["vic20", "10 PRINT PI", ["warning"]],
    ["bbc", "10 END\n20 DEF PROCspare:PRINT never:GOTO 99", ["warning", "warning"]],
    ["bbc", "10 A=20:RESTORE A\n20 REPEAT UNTIL FALSE\n30 | BY ME", ["warning"]],
    ["spectrum", '10 PRINT #4;AT 8,160;"A"', []],
    ["vic20", "10 IF 0 THEN THIS IS A COMMENT\n20 END", ["warning"]],
    ["bbc", "10 IF INKEY(-256)=253 THEN VDU 23,1|", ["note"]],
    ["bbc", "10 READ ?&70,$&900:INPUT !&70:GOTO{$32}0\n20 DATA 1,A", []],
    ["bbc", "10 ON ERROR END\n20 IF TIME>0 THEN ERROR", ["note"]],
  ])("%s: %j", (machine, listing, severities) => {
    expect(check(listing, machine).map(({ severity }) => severity)).toEqual(severities);
    expect(applySafeFixes(listing, machine)).toBe(listing);
  });
});

describe("a listing is read as Run reads it", () => {
  test.each(MACHINE_IDS)("titles, wrapped rows, curly quotes and small letters are no fault on the %s", (machine) => {
    const listing = "My game\n\n10 print “A”:\n     print 2\n20 goto 10\n";
    expect(check(listing, machine)).toEqual([]);
    expect(applySafeFixes(listing, machine)).toBe(listing);
  });

  test("places and fixes are in the text as it was written", () => {
    const listing = "My game\n\n  10 print “A”:\n     g0to 1o\n";
    expect(check(listing, "dragon")).toMatchObject([
      { line: 4, column: 6, length: 4, fix: { replacement: "goto" } },
      { line: 4, column: 11, length: 2, fix: { replacement: "10" } },
    ]);
    expect(applySafeFixes(listing, "dragon")).toBe("My game\n\n  10 print “A”:\n     goto 10\n");
  });
});

describe("a model or an add-on", () => {
  const spectrum = (model) => ({ machine: "spectrum", options: { model } });
  const vic20 = (options) => ({ machine: "vic20", options });

  test.each([
    [spectrum("128k"), '10 PLAY "abc","cde": SAVE !"x": LOAD !"x" CODE : CAT !: SPECTRUM'],
    [vic20({ basic: "super-expander" }), "10 GRAPHIC2:COLOR1,2,3,4:DRAW1,0,0TO9,9TO0,9:CIRCLE1,5,5,2,2:PRINTRJOY(0)"],
    [vic20({ expansion: "8k" }), "10 DIM A(2000)"],
    [{ machine: "dragon", options: { model: "coco" } }, "10 PMODE 4,1:LINE(0,0)-(9,9),PSET"],
  ])("%j takes %s", (target, listing) => {
    expect(check(listing, target)).toEqual([]);
  });

  test.each([
    [spectrum("48k"), '10 PLAY "abc"', /error PLAY .* needs a 128K Spectrum/],
    [spectrum("128k"), "10 PLAY 1", /error a string is needed here/],
    [spectrum("16k"), "10 DIM a(2000)", /error memory runs out .* ZX Spectrum 16K has at most 8873/],
    [vic20({ basic: "super-expander" }), "10 CIRCLE 1,5,5", /error expected ","/],
    [vic20({ expansion: "3k" }), "10 DIM A(2000)", /warning memory runs out .* has 6655/],
  ])("%j refuses %s", (target, listing, message) => {
    expect(said(listing, target)).toEqual([expect.stringMatching(message)]);
  });
});

describe("good programs raise no alarm", () => {
  test.each([
    ["spectrum", '10 DEF FN a$(x)=STR$ x+("!" AND x>1): INPUT "N? "; LINE n$: PRINT #0;FN a$(2)(1 TO );n$\'BIN 11'],
    ["spectrum", "10 LET a=1: FOR n=a>0 TO 0: GO TO 10: NEXT n"],
    [
      "bbc",
      "10 DIM code 9:P%=code:[OPT 2\n20 .go RTS:]:CALL go:?code=code?1:$code=STR$~TOP\n30 REPEAT UNTIL FNf(1)\n40 DEF FNf(x) IF x THEN =1 ELSE =0",
    ],
    ["bbc", '10 ON ERROR REPORT:END\n20 *FX 15\n30 VDU 23;1,2:INPUT TAB(1)"A",A$:IF A$="" PRINT\'A%'],
    ["vic20", '10 DEFFNA(X)=X*π:GETA$:IFA$=""GOTO10\n20 FORI=1TO2:FORJ=1TO2:?TI$SPC(2)FNA(I)"A":NEXTJ,I'],
    [
      "dragon",
      '10 PMODE 4,1:LINE-(9,9),PSET,BF:CIRCLE(9,9),5,,.5:IF PEEK(&HFF00)=>1 THEN 10 ELSE PRINT USING"#";1 \'END',
    ],
    ["dragon", "10 FOR I=1 TO 99:READ A:IF A<0 THEN 30\n20 NEXT\n30 DATA 1,-1"],
  ])("%s: %s", (machine, listing) => {
    expect(said(listing, machine)).toEqual([]);
  });
});

describe.each(MACHINE_IDS)("on the %s", (machine) => {
  test("a master may call the library, and use what the routines that it calls have set", () => {
    expect(said("100 LET N=6:GOSUB 1300:PRINT R:STOP", machine)).toEqual([]);
    expect(said("100 LET N=6:GOSUB 1300:PRINT K$:STOP", machine)).toEqual([expect.stringContaining("K$ is never set")]);
    expect(said("100 GOSUB 2800:GOSUB 1310:STOP", machine)).toEqual(["1:22 error there is no line 1310"]);
  });

  test("any nonsense gets findings that lie within its lines", () => {
    const line = fc
      .tuple(fc.nat(30), fc.oneof(BODIES[machine], BODIES.bbc, fc.string()))
      .map((parts) => parts.join(" "));
    fc.assert(
      fc.property(fc.array(line, { maxLength: 5 }), (rows) => {
        for (const { line, column, length } of check(rows.join("\n"), machine)) {
          expect([column >= 1, length >= 0, column + length <= rows[line - 1].length + 1]).toEqual([true, true, true]);
        }
      }),
      { seed: 1984, numRuns: Number(process.env.TYPEIN_CASES ?? 30) },
    );
  });
});

test("each slip in a line is shown in its own place", () => {
  const findings = check("10 PRNT 1:F0R I=1 TO 1O:CLS:NEXT", "vic20");
  expect(findings.map(({ column, length }) => [column, length])).toEqual([
    [4, 4],
    [11, 3],
    [22, 2],
    [25, 3],
  ]);
});

test("findings in a file are placed where they are in the file", () => {
  const bytes = Buffer.from("My game\n\n  10 PRINT “A”:\n     PRNT 2\n");
  const { findings, notes, fixed } = checkFile({ name: "game.bas", bytes }, "bbc");
  expect(findings).toMatchObject([{ line: 4, column: 6, length: 4, basicLine: 10 }]);
  expect(notes).toHaveLength(3);
  expect(fixed).toBe('10 PRINT "A":PRINT 2\n');
});
