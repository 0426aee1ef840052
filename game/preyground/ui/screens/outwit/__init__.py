"""Parts of the screens around a run of Outwit: its pages of Help, the family tree and the career."""
