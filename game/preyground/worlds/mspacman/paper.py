"""The shape of ESNet, from Table 2 of Tan, Teo and Anthony."""

from typing import Final

from preyground.worlds.engine.network import gene_count

INPUTS, HIDDEN, OUTPUTS = 5, 20, 1
GENES: Final = gene_count(INPUTS, HIDDEN, OUTPUTS)
WEIGHT_LIMIT: Final = 1.0
