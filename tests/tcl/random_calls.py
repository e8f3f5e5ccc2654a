"""Random calls of the builtins, for comparing with tclsh."""

WORDS = ["a", "b", "ab", "A", "Ab", "a10", "a9", "a09", "1", "2", "10", "-3", "", "a b", "é"]
INDICES = ["0", "1", "2", "5", "-1", "end", "end-1", "end+1", "end-7", "1+1", "3-1", "x"]
NUMBERS = ["0", "1", "-1", "52", "-255", "65", "0x1f", "010", "2598960", "4294967296", " 7 "]
REALS = ["0.0", "-0.0", "2.5", "0.125", "1e-5", "123456.789", "1e21", "-Inf", "99999.95", "3"]
CLASSES = "alnum alpha ascii boolean digit double entier false integer list lower space true upper"


def word(text):
    """A text as a word that needs no rule of quoting but the plainest."""
    return '"' + "".join(c if c.isalnum() else f"\\u{ord(c):04x}" for c in text) + '"'


def _text(r, alphabet="abAB c1", longest=7):
    return "".join(r.choices(alphabet, k=r.randint(0, longest)))


def _some(r, options):
    return " ".join(r.sample(options, r.randint(0, min(3, len(options)))))


def _items(r, words=WORDS):
    return f"[list {' '.join(map(word, r.choices(words, k=r.randint(0, 6))))}]"


def quoting(r):
    a, b = (word(_text(r, 'ab {}{}[]"\\$#;\n\t', 6)) for _ in "ab")
    forms = [f"list {a} {b}", f"list [list {a}] {b}", f"lrange {a} 0 end", f"concat {a} {b}"]
    forms += [f"dict create {a} {b}", f"info complete {a}", f"split {a} {b}"]
    return r.choice([*forms, f"set i -; list [string is list -failindex i {a}] $i"])


def formats(r):
    letter = r.choice("dddiuoxXbsffeEgG")
    size = r.choice(["", "", "", "l", "ll", "h"]) if letter in "dioxXb" else ""
    field = _text(r, "-+ 0#", 2) + r.choice(["", "1", "8"]) + r.choice(["", "", ".0", ".3", ".12"])
    value = r.choice(WORDS if letter == "s" else REALS if letter in "feEgG" else NUMBERS)
    return f"format {word(f'<%{field}{size}{letter}>')} {word(value)}"


def scans(r):
    fields = "%d %d %2d %i %x %o %f %3f %s %2s %c %n %*d %[a-c] %[^1] %% , - %ld %b"
    template = "".join(r.choices([*fields.split(), " "], k=r.randint(1, 3)))
    return f"scan {word(_text(r, '01129 -+.,eaxb', 8))} {word(template)}"


def strings(r):
    text, other = word(_text(r)), word(_text(r, longest=2))
    i, j = r.choices(INDICES, k=2)
    nocase, numeral = r.choice(["", "-nocase"]), word(_text(r, "0189 -+.exn", 4))
    forms = [
        f"{r.choice(['index', 'wordstart', 'wordend', 'toupper', 'totitle'])} {text} {i}",
        f"{r.choice(['range', 'replace', 'tolower', 'totitle'])} {text} {i} {j}",
        f"replace {text} {i} {j} {other}",
        f"{r.choice(['first', 'last'])} {other} {text} {i}",
        f"{r.choice(['compare', 'equal'])} {nocase} -length {r.randint(-1, 3)} {text} {other}",
        f"{r.choice(['trim', 'trimleft', 'trimright'])} {text} {other}",
        f"map {nocase} {_items(r)} {text}",
        f"match {nocase} " + word(_text(r, "ab*?[]-\\", 5)) + " " + word(_text(r, "aAb-]", 3)),
        f"is {r.choice(CLASSES.split())} -failindex i {r.choice([text, numeral, numeral])}",
    ]
    # Called by a variable, because tclsh miscompiles some literal indices.
    return f"set i -; set s string; list [$s {r.choice(forms)}] $i"


def lists(r):
    items, wanted = _items(r), word(r.choice(WORDS))
    i, j = r.choices(INDICES, k=2)
    sort = _some(r, ["-dictionary", "-nocase", "-decreasing", "-unique", "-indices", "-stride 2"])
    search = _some(r, ["-all", "-inline", "-not", "-exact", "-nocase", f"-start {i}", "-regexp"])
    order = r.choice(["-ascii", "-dictionary", "-decreasing", "-nocase"])
    bisect = f"{r.choice(['-sorted', '-bisect'])} {order} {r.choice(['', '-inline', '-start 1'])}"
    return r.choice(
        [
            f"{r.choice(['lindex', 'lrange', 'lreplace'])} {items} {i} {j}",
            f"lreplace {items} {i} {j} x y",
            f"linsert {items} {i} x",
            f"set l {items}; lset l {i} {r.choice(['', j])} x",
            f"lsort {sort} {items}",
            f"lsort -command {{string compare -length 1}} {sort} {items}",
            f"lsearch {search} {items} {wanted}",
            f"lsearch {bisect} [lsort {order} {items}] {wanted}",
        ]
    )


def _pattern(r, depth, quantifiers):
    pieces = []
    for _ in range(r.randint(1, 3)):
        atom = r.choice(["a", "b", "c", ".", "[ab]", "[^a]", r"\w", r"\s"])
        if depth and r.random() < 0.3:
            branches = (_pattern(r, depth - 1, quantifiers) for _ in range(r.randint(1, 2)))
            atom = f"({r.choice(['', '', '?:'])}{'|'.join(branches)})"
        anchor = r.choice(["^", "$", r"\m", r"\M", r"\y", "(?=a)", "(?!b)", *[""] * 40])
        pieces.append(atom + r.choice(quantifiers) + anchor)
    return r.choice(["^", *[""] * 9]) + "".join(pieces)


def regexps(r, depth=0, quantifiers=("", "", "", "*", "+", "?", "{1,2}")):
    pattern, text = (
        "{" + _pattern(r, depth, quantifiers) + "}",
        word(_text(r, "aabbc \nA", 8) or "a"),
    )
    options = _some(r, ["-all", "-all", "-nocase", "-line", "-start 1"])
    return r.choice(
        [f"regexp -inline {options} {pattern} {text}", f"regsub {options} {pattern} {text} <&>"]
    )


KINDS = [quoting, formats, scans, strings, lists, regexps]
