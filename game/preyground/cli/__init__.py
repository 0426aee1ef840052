"""The command line: a module a command. Heavy imports wait inside the commands, so help is quick."""
