#!/bin/sh
# The next line restarts with tclsh \
exec tclsh "$0" ${1+"$@"}
if {$tcl_version < 8.5 || [package vcompare [info patchlevel] 8.5] < 0} {error "too old"}
if {[catch {package require NoSuchThing} why]} {puts $why}
proc main {argc argv} {puts "$argc arguments: $argv on $::tcl_platform(platform), interactive $::tcl_interactive"}
if {[info exists argv0] && [file tail $argv0] eq [file tail [info script]]} {main $argc $argv}
if {$::argv0 eq [info script]} {puts [file rootname [file tail $argv0]]}
if {![info exists env(NO_SUCH_SETTING)]} {puts unset}
lappend auto_path [file join [file dirname [info script]] lib]
