"""Made-up BASIC, in the manner of many dialects, for the recogniser to practise on."""
import random
import re
import string
from pathlib import Path

SYMBOL = "¿"
ALPHABET = "".join(map(chr, range(32, 127))).replace("`", "£") + "π" + SYMBOL
FORTUNES = Path("/usr/share/games/fortunes")

# A capital in angle brackets is a rule of `Writer`. A leading number is a weight.
COMMON = """9 <V>=<E>|3 <W>=<S>|9 PRINT <P>|2 PRINT|9 IF <C> THEN <T>|5 FOR <I>=<N> TO <A>|FOR <I>=<E> TO <E> STEP <G>|3 NEXT <I>
2 NEXT|4 GOTO <L>|4 GOSUB <L>|3 RETURN|END|STOP|DIM <I>(<N>)|DIM <W>(<N>),<I>(<N>,<N>)|INPUT <V>|INPUT <Q>;<W>|INPUT <W>|READ <V>
READ <V>,<W>|RESTORE|2 POKE <A>,<A>|CLS|IF <C> THEN <T>|RUN|CLEAR <N>|DEF FN<I>(X)=<E>|LPRINT <P>"""
MICROSOFT = """ON <V> GOTO <L>,<L>,<L>|ON <V> GOSUB <L>,<L>|IF <C> GOTO <L>|3 PRINT <P>|3 <V>=<E>|"""
DIALECTS = {
    "commodore": (MICROSOFT + """5 POKE <A>,<A>|2 GET <W>|GET#<N>,<W>|OPEN <N>,<N>,<N>|CLOSE <N>|PRINT#<N>,<P>|INPUT#<N>,<W>|SYS <A>|CLR
WAIT <A>,<N>|CMD <N>|LOAD <Q>|HOME|VTAB <N>|HTAB <N>|CALL <G>|HPLOT <A>,<A> TO <A>,<A>""",
                  "PEEK(<E>)|PEEK(<A>)|RND(1)|FRE(0)|TI|ST|π|ASC(<S>)|NOT <V>|(<A> AND <N>)", "TI$|SPC(<A>)"),
    "dragon": (MICROSOFT + """3 PRINT@<A>,<P>|2 IF <C> THEN <T> ELSE <T>|PMODE <N>,1|SCREEN 1,<N>|PCLS|LINE(<A>,<A>)-(<A>,<A>),PSET
LINE(<A>,<A>)-(<A>,<A>),PRESET,BF|CIRCLE(<A>,<A>),<A>|PAINT(<A>,<A>),<N>,<N>|PSET(<A>,<A>,<N>)|SET(<A>,<A>)|RESET(<A>,<A>)|DRAW <S>|PLAY <S>
SOUND <A>,<N>|PUT(<A>,<A>)-(<A>,<A>),<I>,PSET|GET(<A>,<A>)-(<A>,<A>),<I>,G|EXEC <A>|COLOR <N>,<N>|LOCATE <A>,<A>|<W>=INKEY$|PCLEAR <N>
PRINT USING <S>;<V>|LINE INPUT <W>|PCOPY <N> TO <N>|WHILE <C>|WEND|DEFINT A-Z""",
               "RND(<A>)|PEEK(<A>)|JOYSTK(<N>)|TIMER|PPOINT(<A>,<A>)|ASC(<S>)|INSTR(<W>,<S>)|&H<H>|FIX(<E>)", "INKEY$|STRING$(<N>,<S>)|HEX$(<A>)|SPACE$(<A>)"),
    "bbc": ("""4 PROC<U>|2 PROC<U>(<A>,<A>)|2 DEF PROC<U>|DEF PROC<U>(<V>,<V>)|3 ENDPROC|MODE <N>|2 VDU <D>|VDU 23,<D>|VDU <N>;<N>;0;0;|2 COLOUR <A>
GCOL <N>,<A>|2 MOVE <A>,<A>|2 DRAW <A>,<A>|PLOT <N>,<A>,<A>|2 REPEAT|2 UNTIL <C>|UNTIL FALSE|SOUND <N>,-15,<A>,<N>|ENVELOPE <D>|LOCAL <V>,<V>
3 PRINT TAB(<A>,<A>)<P>|*FX <N>,<N>|IF <C> THEN <T> ELSE <T>|?&<H>=<A>|CALL &<H>|CLG|ON ERROR GOTO <L>|<W>=GET$|LDA #<N>|STA &<H>|JSR &<H>|4 <V>=<E>""",
            "RND(<A>)|TIME|TRUE|FALSE|INKEY(<G>)|GET|FN<U>(<A>)|<A> DIV <N>|<A> MOD <N>|&<H>|POINT(<A>,<A>)|ASC(<S>)|RAD(<A>)|ADVAL(<N>)",
            "GET$|INKEY$(<N>)|STRING$(<N>,<S>)"),
    "sinclair": ("""6 PRINT AT <A>,<A>;<P>|PRINT TAB <A>;<P>|2 GO TO <L>|2 GO SUB <L>|INK <N>|PAPER <N>|BORDER <N>|BEEP .<N>,<G>|PAUSE <N>|PLOT <A>,<A>
DRAW <G>,<G>|CIRCLE <A>,<A>,<N>|RANDOMIZE|RAND USR <A>|POKE USR <Q>+<I>,<A>|PRINT INK <N>; BRIGHT 1;<P>|PRINT FLASH 1; OVER 1; INVERSE 1;<P>
SCROLL|FAST|SLOW|UNPLOT <A>,<A>|SAVE <Q> LINE <L>|6 <V>=<E>|2 <W>=<S>""",
                 "RND|INT (RND*<N>)|CODE <W>|LEN <W>|VAL <W>|PI|PEEK <A>|ATTR (<A>,<A>)|USR <A>|ABS <V>|(INKEY$=<Q>)|BIN 0<B>",
                 "INKEY$|CHR$ <A>|STR$ <V>|<W>(<A> TO <A>)|SCREEN$ (<A>,<A>)"),
}
FUNCTIONS = "4 INT(<E>)|ABS(<E>)|SGN(<A>)|SQR(<E>)|SIN(<A>)|COS(<A>)|TAN(<A>)|ATN(<A>)|LOG(<A>)|EXP(<A>)|2 LEN(<W>)|VAL(<W>)|4 (<E>)"
STRING_FUNCTIONS = "4 CHR$(<A>)|2 MID$(<W>,<A>,<N>)|LEFT$(<W>,<A>)|RIGHT$(<W>,<A>)|STR$(<A>)"
CONTROLS = "CLR HOME DOWN UP LEFT RIGHT RVS OFF CLEAR SPACES RED BLU WHT BLK GRN YEL CYN PUR CD CU CR CL REV SPC".split()


def weighted(*tables: str) -> list[str]:
    choices = []
    for entry in re.split(r"[|\n]", "|".join(tables)):
        weight = re.match(r"(\d) (.*)", entry)
        choices += [weight[2]] * int(weight[1]) if weight else [entry]
    return choices


class Writer:
    def __init__(self, chance: random.Random, stage: int = 2) -> None:
        self.chance = chance
        self.stage = stage
        prose = " ".join((FORTUNES / name).read_text(errors="ignore") for name in ("computers", "science", "sports", "people", "fortunes", "riddles"))
        self.words = re.findall(r"[A-Za-z][a-z']*[.,?!]?(?=\s)", prose)
        self.tables = {name: (weighted(COMMON, statements), weighted(FUNCTIONS, numbers), weighted(STRING_FUNCTIONS, strings))
                       for name, (statements, numbers, strings) in DIALECTS.items()}
        self.begin_program()

    def begin_program(self) -> None:
        odds = self.chance.random
        self.dialect = self.chance.choice(list(DIALECTS))
        self.statements, self.functions, self.string_functions = self.tables[self.dialect]
        self.is_crunched = self.dialect != "sinclair" and odds() < 0.45
        self.has_small_names = self.dialect in ("sinclair", "bbc") and odds() < 0.4
        self.has_small_text = odds() < 0.4
        self.is_all_small = self.dialect == "commodore" and odds() < 0.1
        self.is_airy = not self.is_crunched and odds() < 0.15

    def pick(self, choices: str | list[str]) -> str:
        return self.chance.choice(choices)

    def oddly(self, odds: float, stage: int = 1) -> bool:
        """Whether to add something that is kept for a later stage of the training."""
        return self.stage >= stage and self.chance.random() < odds

    def some(self, choices: str, least: int, most: int) -> str:
        return "".join(self.chance.choices(choices, k=self.chance.randint(least, most)))

    def prose(self, most: int) -> str:
        start = self.chance.randrange(len(self.words) - most)
        return " ".join(self.words[start:start + self.chance.randint(1, most)])

    def phrase(self) -> str:
        odds = self.chance.random()
        if odds < 0.1:
            return self.some(string.ascii_uppercase * 2 + string.digits + " *-+.", 0, 1)
        if odds < 0.14:
            return self.some(string.ascii_uppercase + string.digits, 2, 14)
        if odds < 0.2:
            return self.pick("*****--==#.+ _''!<>$:/") * self.chance.randint(1, 16)
        if odds < 0.32 and self.dialect == "dragon":  # for DRAW and PLAY, where a letter is followed by a number
            steps = [self.pick([*"UDLREFGHCCSAOTVP", "BM<N>,", "BM+<N>,", "BR", "BU", "ND"]) + "<N>" for _ in range(self.chance.randint(1, 6))]
            return self.fill(self.pick(["", "", ";"]).join(steps))
        text = self.prose(6)
        if self.oddly(0.1):
            text += self.pick([" '{}'", " & {}", ". {}.", "...{}", "'S {}", "-{}", "!! {}", ", {}:", " ({})", " 50% {}"]).format(self.prose(1))
        text = text if self.has_small_text else text.upper()
        if self.chance.random() < 0.06:
            return text + self.pick([" '<I>' ", " '<I>'", " & ", " - ", ", ", "!!!", ": ", "; ", " #", " = ", "/", "% "]).replace("<I>", self.name(2)) + self.prose(1).upper()
        if self.chance.random() < 0.06:
            return self.pick(["** ", "*** ", "- ", "(", "<"]) + text + self.pick([" **", " ***", " (Y/N)", ")", ": ", "...", ">", " 1983"])
        if odds < 0.5 and self.dialect == "commodore":
            opening, closing = self.pick(["{}", "{}", "[]"])
            code = opening + self.pick(["", "", "", self.some("23456789", 1, 1) + " "]) + self.pick(CONTROLS) + closing
            return self.pick([code, SYMBOL * self.chance.randint(1, 5)]) + text
        return self.pick(["", "", "", " ", "  "]) + text + self.pick(["", "", "", "", " ", " ", "?", "!", ":", "!!!", "...", "? "])

    def name(self, longest: int) -> str:
        if self.oddly(0.07):
            name = self.pick("IIIIJ")
        elif longest > 2 and self.chance.random() < (0.3 if self.dialect == "bbc" else 0.04):
            name = re.sub(r"\W", "", self.prose(1)).upper()
        else:
            name = self.pick("AAABBCCDDEFFGHIIIJJKKLLMMNNOPPQRRSSSTTUVWXXXYYYZ")
            if self.chance.random() < 0.3 and longest > 1:
                name += self.pick(string.ascii_uppercase + "0011122233456789")
        return name.lower() if self.has_small_names else name

    def number(self) -> str:
        odds, below = self.chance.random(), self.chance.randrange
        if self.oddly(0.03):
            return f"{below(300)}{self.pick('....E')}{below(self.chance.choice([10, 100]))}"
        if odds < 0.04:
            return self.pick(["", "0", str(below(20))]) + "." + str(below(self.chance.choice([10, 10, 1000])))
        return self.pick("000111123") if odds < 0.35 else str(below(10 if odds < 0.55 else 40 if odds < 0.75 else 256 if odds < 0.92 else 65536))

    def line_number(self) -> str:
        return str(self.chance.randrange(1, self.chance.choice([30, 100, 100, 300, 1000])) * self.chance.choice([10, 10, 10, 10, 5, 1]))

    def fill(self, template: str, depth: int = 0) -> str:
        if self.is_crunched:
            template = template.replace(" ", "")
        elif self.is_airy:
            template = re.sub(r"(?<=>)([=+*])(?=<)", r" \1 ", template)
        if self.dialect == "sinclair" and template.startswith(("<V>=", "<W>=", "<V> =")) and depth == 0:
            template = "LET " + template
        return re.sub(r"<([A-Z])>", lambda rule: self.expand(rule[1], depth + 1), template)

    def expand(self, rule: str, depth: int) -> str:
        odds = self.chance.random() * (0.6 if depth > 4 else 1)
        if rule == "P" and self.dialect in ("bbc", "sinclair") and self.oddly(0.3, 2):  # an apostrophe starts a new row
            return self.fill(self.pick(["'<Q>", "''<Q>", "<Q>'", "<Q>''", "<Q>'<Q>", "'<Q>'", "'''<Q>;", "<Q>;<V>'"]), depth)
        match rule:
            case "N": return self.number()
            case "G": return self.pick(["-", "-", ""]) + self.number()
            case "L": return self.line_number()
            case "H": return self.some("0123456789ABCDEF0F", 2, 4)
            case "B": return self.some("01", 7, 7)
            case "D": return ",".join(self.number() for _ in range(self.chance.randint(1, 9)))
            case "I": return self.name(2)
            case "U": return re.sub(r"\W", "", self.prose(1)).lower() if self.has_small_names else re.sub(r"\W", "", self.prose(1)).upper()
            case "Q": return f'"{self.phrase()}"'
            case "T": return self.line_number() if odds < 0.3 and self.dialect != "sinclair" else self.fill(self.pick(self.statements))
            case "V" | "W":
                suffix = "$" if rule == "W" else "%" if self.chance.random() < (0.4 if self.dialect == "bbc" else 0.08) else ""
                return self.name(9) + suffix + (self.fill(self.pick(["(<A>)", "(<A>)", "(<I>)", "(<A>,<A>)", "(<I>,<N>)"]), depth) if odds > 0.8 else "")
            case "A": template = "<N>" if odds < 0.45 else "<V>" if odds < 0.87 else "<V>" + self.pick("+-") + "<N>"
            case "E": template = ("<A>" if odds < 0.4 else self.pick(["<A>", "<V>"]) + self.pick("++++---***//^") + "<E>" if odds < 0.72
                                  else self.pick(self.functions) + self.pick(["", "", "+<A>", "*<A>", "-<A>", "/<A>"]))
            case "S": template = "<Q>" if odds < 0.45 else "<W>" if odds < 0.7 else self.pick(self.string_functions) if odds < 0.92 else "<W>+<S>"
            case "P": template = self.pick(["<Q>", "<Q>", "<Q>", "<S>", "<Q>;", "<S>;", "<Q>;<V>", "<S>;<P>", "TAB(<A>);<P>", "<V>", "<V>,<P>"])
            case _:
                relation = self.pick(["=", "=", "=", "=", "<", ">", "<", ">", "<>", "<>", "<=", ">=", self.pick(["=>", "=<", "><"])])
                template = (f"<V>{relation}<A>" if odds < 0.55 else f"<E>{relation}<E>" if odds < 0.65 else f"<W>{relation}<S>" if odds < 0.82
                            else self.pick(["<C> AND <C>", "<C> OR <C>"]))
        return self.fill(template, depth)

    def line(self) -> str:
        odds = self.chance.random()
        if odds < 0.08:
            body = self.pick(["REM ", "REM ", "REM ", "REM", "'"]) + self.phrase()
        elif odds < 0.15:
            item = self.pick(["<N>", "<N>", "<G>", "<D>", "<Q>", "<U>", "<H>"])
            body = self.fill("DATA " + self.pick([",", ",", ", "]).join([item] * self.chance.randint(2, 7)))
        else:
            colon = ":" if self.is_crunched else self.pick([":", ":", ": ", " : "])
            body = colon.join(self.fill(self.pick(self.statements)) for _ in range(self.chance.choice([1, 1, 1, 2, 2, 3])))
            if self.chance.random() < 0.05:  # indented with colons
                body = self.some(":", 1, 7) + self.pick(["", "", " "]) + body
        line = self.line_number() + " " * self.chance.choice([1] * 9 + [2, 3, 5]) + body
        if self.dialect == "bbc" and self.oddly(0.35, 2):
            line = re.sub(" +", "", line, count=1)
        if self.dialect == "bbc" and self.oddly(0.08, 2):
            line = re.sub(r"(PRINT|GOTO|NEXT|UNTIL|VDU|FOR) ?", lambda keyword: keyword[0][0] + ".", line)
        return line.lower() if self.is_all_small else line

    def row(self, length: int) -> str:
        """A row of print. Some are noise, so that the recogniser looks at each character and does not guess it."""
        odds = self.chance.random()
        if odds < 0.07:
            return self.some(ALPHABET, length, length)
        if odds < 0.17:
            return self.some(string.ascii_uppercase + string.digits * 2 + '$%()*+,-./:;<=>"#  ', length, length)
        if odds < 0.21:
            return self.prose(12)[:length]
        row = self.line()
        if self.oddly(0.04, 2):
            row = self.line_number() + self.pick([' PRINT "', " REM ", ' PRINT"']) + self.pick("---**==.") * self.chance.randint(4, 22) + '"'
        if self.oddly(0.06, 2):
            row = re.sub(r"(?<=[A-Z)])([-+])(?=\w)", r" \1 ", self.line_number() + self.fill(" IF <I>(I)-<I> THEN <W>=<I>$(I)+<S>:<I>=<I>-<I>"))
        if self.chance.random() < 0.08:  # runs of one character are easy to miscount
            row = re.sub(r"[)(IO0.]", lambda run: run[0] * self.chance.choice([1, 1, 2, 3]), row)
        if len(row) > length and self.chance.random() < 0.7:
            row = row[self.chance.randrange(len(row) - length + 4):]
        while len(row) < length - 6 and self.chance.random() < 0.9:
            row += " " * self.chance.randint(1, 4) + self.line()
        if self.chance.random() < 0.03:
            row = SYMBOL * self.chance.randint(1, 3) + row
        return row[:length]


if __name__ == "__main__":
    writer = Writer(random.Random(1983))
    for _ in range(60_000):
        writer.begin_program()
        print(writer.line())
