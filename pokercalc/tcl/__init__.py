"""The Tcl interpreter with its exact mode. It knows no poker."""
