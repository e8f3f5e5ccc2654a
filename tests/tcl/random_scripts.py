"""Random scripts that need not make sense: any builtin, with any arguments."""

import re

from pokercalc.tcl.builtins.group import Ensemble
from pokercalc.tcl.builtins.index import INDEX, load

# These could wait, loop for ever, end the run or read a file.
_UNSAFE = {"after", "exit", "for", "open", "source", "time", "while"}
_ARGUMENTS = r"""
a b v l d arr arr(k) arr() ::v n::v n n::p p :: {} 0 1 2 -1 7 end end-1 1+1 #0 #1 08 0x10 1.5 1/3
Inf NaN 1e308 -1e-320 99999999999999999999 $v $l $d $big $big $root $arr(k) \{ \0 \ud800 ² ٣ é *
{a b} {a 1 b 2} {{a b} {c d}} {1 2 3} {k v} {$v} {[p]} {{} {return 1}} {x {set x} n} break
continue return {return -level 2 x} {return -code 6} {error x} {tailcall p} {unset v} {unset arr}
{namespace delete ::n} {set d 1} {rename p {}} -- - -all -inline -index -stride -command -start
-nocase -regexp -glob -exact -sorted -bisect -real -integer -dictionary -unique -indices
-subindices -code -level -options -errorcode -errorinfo -failindex -strict -length -map -force
-matchvar -unknown -parameters -subcommands create configure on trap finally ok error default
else elseif then script key list double integer %d %s %c %*s %.*f %llx {%2$s} {%[a} (a|b)* {\1}
{[a-} ^ stdin stdout tcl_precision env unknown dict string exact tcl {*}$l {*}$d
"""
SETUP = """
set v 3; set l {b {c d} 1}; set d [dict create a 1 k {x y}]; array set arr {k 1}
set big [expr {10**4400}]; set root [expr {sqrt(2)}]; proc p args {return 1}
namespace eval n {variable v 1; namespace export *; proc p x {return $x}; namespace ensemble create}
"""


def _arguments():
    return re.findall(r"\{\*\}\S+|\{(?:[^{}]|\{[^{}]*\})*\}|\S+", _ARGUMENTS)


def _commands():
    for module in dict.fromkeys(row[0] for row in INDEX):
        for name, command in load(module).commands.items():
            if isinstance(command, Ensemble):
                yield from (f"{name} {subcommand}" for subcommand in command.subcommands)
            elif name not in _UNSAFE:
                yield from [name] * (1 if "::" in name else 4)


ARGUMENTS, COMMANDS = _arguments(), list(_commands())


def call(r, depth=2):
    words = [r.choice(COMMANDS)]
    for _ in range(r.choice([0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6])):
        nested = depth and r.random() < 0.1
        words.append(
            r.choice(["[%s]", "{%s}"]) % call(r, depth - 1) if nested else r.choice(ARGUMENTS)
        )
    return " ".join(words)


def in_context(r):
    contexts = ["%s", "%s", "%s", "apply {{v l d} {global big root arr; %s}} $v $l $d"]
    contexts += ["namespace eval n {%s}", "foreach i {1 2} {%s}", "try {%s} on error m {error $m}"]
    return r.choice(contexts) % call(r)
