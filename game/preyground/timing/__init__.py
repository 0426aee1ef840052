"""The benchmarks behind `preyground bench`. Each part is a function of the Settings that returns a Table."""
