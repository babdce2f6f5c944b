// Every statement below is put to every ROM, and the parser must refuse just those that the ROM does.
import { expect, test } from "vitest";
import { DIALECTS } from "../../../tapes/basic/dialects.ts";
import { parseLine } from "../../../tapes/basic/syntax/parser.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { switchOn } from "../../support/operator.ts";
import { describeWithRoms } from "../../support/roms.ts";

const STATEMENTS = String.raw`
LET A=1 | A=1 | LET A | LET A= | LET A=1 2 | LET A=+-1 | LET A=1+ | LET A=(1 | LET A=1) | LET A=. | LET A=1E | LET A=1E+2
LET A="X" | LET A$=1 | LET A$="X"+1 | LET A$="X"-"Y" | LET A=A$=A$ | LET A=A$<1 | LET A=1=1=1 | LET A=1=<2 | LET A=1< >2
LET A=NOT A$="X" | LET A=2^-1 | LET A=1 AND NOT 0 | LET A=7 MOD 2 | LET A=1 EOR 2 | LET A$="X" AND 1 | LET A=&FF | LET A=&HFF
LET AB$="X" | LET A%=1 | LET A B=1 | LET A$="X | LET A$="X""Y" | LET A$=A$(1 TO 1) | LET A$="XY"(2) | LET A$=A$(TO)
LET A=SIN 1 | LET A=SIN(1) | LET A=SIN(1,2) | LET A=SIN("X") | LET A=LEN A$ | LET A=LEN(1) | LET A=INT -1.5 | LET A=PEEK(0)
LET A$=CHR$ 65 | LET A$=STR$(1)+"X" | LET A$=LEFT$(A$,1) | LET A$=MID$(A$,1) | LET A$=MID$(A$) | LET A$=STRING$(2,"X")
LET A=RND | LET A=RND(1) | LET A=INSTR(A$,"X") | LET A=VAL"1" | LET A=B(1) | LET A=B(1 | LET A=B("X") | LET B(1)=2 | LET A=?0
PRINT | PRINT ; | PRINT ,, | PRINT 1;2,3 | PRINT "X" 1 | PRINT A$A$ | PRINT 1'2 | PRINT ~1 | PRINT TAB(1);1 | PRINT TAB(1,1);1
PRINT TAB 1;1 | PRINT AT 1,1;1 | PRINT @ 1,1 | PRINT @ 1;1 | PRINT @ 1 | PRINT SPC(1);1 | PRINT INK 1;1 | PRINT USING "#";1 | PRINT 1) | ?1
IF A THEN PRINT | IF A PRINT | IF A THEN 30 | IF A GOTO 30 | IF A THEN | IF A | IF A THEN PRINT ELSE PRINT | IF A$ THEN PRINT
IF A THEN GOTO 30 | IF A THEN A=2 | IF A=1 A=2 | IF A THEN PRINT:PRINT | IF THEN PRINT | IF A GOSUB 40 | IF A THEN :PRINT
FOR I=1 TO 2:NEXT I | FOR I=1 TO 2:NEXT | FOR I=1 TO 2 STEP 1:NEXT I | FOR I=1:NEXT I | FOR I=1 TO:NEXT I | FOR I=1 TO 2 PRINT:NEXT I
FOR II=1 TO 2:NEXT II | FOR I%=1 TO 2:NEXT I% | FOR A$=1 TO 2 | FOR B(1)=1 TO 2 | FOR I=1 TO 2:FOR J=1 TO 2:NEXT J,I
GOTO 30 | GO TO 30 | GOTO 15*2 | GOSUB 40 | GOSUB 40,40 | ON A GOTO 30,30 | ON A GOSUB 40 | ON A PRINT | RESTORE | RESTORE 50 | GOTO "X"
DIM C(2) | DIM C(2),E(2) | DIM C(2,2) | DIM C$(2) | DIM CC(2) | DIM C | DIM C 5 | DIM C() | READ A | READ A,A | READ | READ 1 | DATA X,"
DEF FNA(X)=X | DEF FNA(X,Y)=X | DEF FNA=1 | CLS | CLS 1 | CLEAR | CLR | REM " | END | STOP 1 | :: | PRINT::PRINT | THEN | 5
POKE 30000,1 | POKE 30000 | BEEP 0,1 | BEEP 1 | BORDER 1 | PLOT 1,1 | PLOT INK 1;1,1 | PLOT 4,1,1 | DRAW 1,1 | RANDOMIZE | PAUSE 1
SOUND 1,1 | SOUND 1,0,1,1 | VDU 7,7; | VDU | COLOUR 1 | GCOL 0 | MOVE 1,1 | TIME=0 | TIMER=0 | REPEAT UNTIL 1 | ?&70=1 | $&900="X"
GET A$ | LET A$=INKEY$ | PMODE 4,1 | PMODE ,1 | COLOR 1 | SCREEN 0,0 | PSET(1,1) | SET(1,1,1) | SET(1,1) | RESET(1,1) | PCLS | MOTOR OFF
LINE(0,0)-(9,9),PSET,B | LINE(0,0)-(9,9) | CIRCLE(9,9),5,,1 | CIRCLE 9,9,5 | DRAW "U1" | MID$(A$,1)="Y" | LIST | NEW 1
`
  .trim()
  .split(/ \| |\n/);

/** The errors that come of a line's form, rather than of the values in it. */
const REFUSALS =
  /^(\?SN|\?TM|SYNTAX|TYPE MISMATCH|Syntax|Mistake|Missing|Type mis|No TO|FOR variable|ON syntax|Bad DIM)/;

/** These may come of either: the BBC says "No such variable" for most things that are not values. */
const OTHER_ERRORS = /No such variable|Array|Bad HEX|UNDEF'D|OUT OF MEMORY|\?UL|\?FC/;

const KNOWN_DIFFERENCES = {
  // The ROMs pass over whatever follows a line number. TI is refused by the Doctor's check of names.
  vic20: ["GOSUB 40,40", "TIME=0", "TIMER=0"],
  dragon: ["GOSUB 40,40"],
};

/** Undefined where the ROM's answer does not show. */
function romRefuses(machine, operator, statement) {
  if (machine === "spectrum") {
    try {
      switchOn(machine).typeListing(`20 ${statement}`).run(60);
      return false;
    } catch (error) {
      if (error instanceof InputError && /refused|cannot be typed/.test(error.message)) return true;
      throw error;
    }
  }
  const listing = `10 A=1:A$="X":DIM B(2)\n20 ${statement}\n30 END\n40 RETURN\n50 DATA 1,2`;
  operator.install(DIALECTS[machine].tokenise(listing)).enter("RUN").run(20);
  const message = operator.error?.message ?? "";
  return OTHER_ERRORS.test(message) ? undefined : REFUSALS.test(message);
}

for (const machine of ["spectrum", "bbc", "vic20", "dragon"]) {
  describeWithRoms(machine, `the ${machine}'s ROM`, () => {
    test("refuses the statements that the parser does", () => {
      const operator = switchOn(machine);
      const differing = STATEMENTS.filter((statement) => {
        const { fault, unstorable } = parseLine(` ${statement}`, DIALECTS[machine]);
        return unstorable.length === 0 && romRefuses(machine, operator, statement) === !fault;
      });
      expect(differing).toEqual(KNOWN_DIFFERENCES[machine] ?? []);
    }, 600_000);
  });
}
