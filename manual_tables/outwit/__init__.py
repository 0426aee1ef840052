"""The tables of docs/outwit.md: `python -m manual_tables.outwit TABLE GAME`."""
