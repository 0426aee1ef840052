"""The tour for an audience: `tour` says what is computed, `scenes` what is claimed, and `board` draws it."""
