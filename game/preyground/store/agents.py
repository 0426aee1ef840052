"""Agents on disk. An agent's file is also the checkpoint of its training. docs/mspacman.md has the format."""

import shlex
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Final

import msgspec
import numpy as np

from preyground.errors import UserError
from preyground.files import TextFile, read_text, storable
from preyground.learning.agent_training import Training
from preyground.learning.recipe import Recipe
from preyground.store import documents
from preyground.store.teams import Weight
from preyground.worlds.contract.game import Game
from preyground.worlds.contract.trainable import AgentWorld
from preyground.worlds.engine.seats import Player

FORMAT: Final = 1

Score = Annotated[float, msgspec.Meta(ge=0, le=1e12)]


class Checkpoint(msgspec.Struct, kw_only=True):
    stage: str
    stage_digest: str
    recipe: Recipe
    scores: list[Score]  # of every candidate so far, in order

    @property
    def generations(self) -> int:
        return len(self.scores) // self.recipe.candidates


class AgentFile(documents.Document, kw_only=True):
    game: str
    network: str
    command: str = ""  # that made it
    weights: list[Weight]
    training: Checkpoint | None = None


def open_agent(path: Path) -> TextFile:
    return TextFile(path, read_text(path, "agent"))


def read_agent(file: TextFile, game: Game | None = None) -> AgentFile:
    stored, path = documents.parse(file, AgentFile, "agent", FORMAT), file.path
    if game and stored.game.lower() != game.name:
        raise UserError(f"'{path}' is an agent for {stored.game}. Choose an agent for {game.name}.")
    return stored


def load_agent(file: TextFile, world: AgentWorld) -> Player:
    stored, path = read_agent(file, world.game), file.path
    network = world.networks.get(stored.network.lower())
    if network is None:
        raise UserError(
            f"'{path}' has the network '{stored.network}'. Use one of {', '.join(world.networks)}."
        )
    if len(stored.weights) != network.genes:
        raise UserError(
            f"'{path}' has {len(stored.weights)} weights, and its network takes {network.genes}. "
            "Mend the file, or train the agent again."
        )
    return network.player(np.array(stored.weights))


def save_agent(path: Path, world: AgentWorld, training: Training) -> None:
    """The same training always gives the same bytes, however often it was stopped."""
    stage, recipe = world.options.stage.name, training.recipe
    words = ["preyground", "train", world.game.name, "--stage", stage, *recipe.options()]
    stored = AgentFile(
        kind="agent",
        format=FORMAT,
        game=world.game.name,
        network=training.network_name,
        command=storable(shlex.join(words)),
        weights=training.best.tolist(),
        training=Checkpoint(
            stage=storable(stage),
            stage_digest=_stage_digest(world),
            recipe=recipe,
            scores=np.ravel(training.history).tolist(),
        ),
    )
    documents.save(path, stored)


def read_checkpoint(path: Path) -> Checkpoint:
    checkpoint = read_agent(open_agent(path)).training
    if checkpoint is None:
        raise UserError(
            f"'{path}' keeps no record of its training, so it cannot be resumed. Train a new agent."
        )
    try:
        checkpoint.recipe.check()
    except UserError as error:
        raise UserError(f"'{path}' has an unsound recipe. {error}") from None
    return checkpoint


def resume_training(path: Path, world: AgentWorld, recipe: Recipe) -> Training:
    """Tells a new training the stored scores, which leads it through the same states with no game played."""
    checkpoint, weights = read_checkpoint(path), load_agent(open_agent(path), world).weights
    if checkpoint.stage_digest != _stage_digest(world):
        raise UserError(
            f"'{path}' was trained on another maze than '{world.options.stage.name}' now is. "
            "Give the stage as it was, or train a new agent."
        )
    training, size = Training(world, recipe), recipe.candidates
    for generation in range(checkpoint.generations):
        training.record(checkpoint.scores[generation * size : (generation + 1) * size])
    if training.best.shape != weights.shape or not np.allclose(training.best, weights):
        raise UserError(
            f"The scores in '{path}' do not lead to its weights: it was edited, or made with other versions "
            "of numpy or cmaes. It can still be played; to train, start a new agent."
        )
    return training


def _stage_digest(world: AgentWorld) -> str:
    stage = world.options.stage
    drawn = [stage.name] if stage.is_shipped else stage.texts[0].rstrip().splitlines()
    return sha256(repr([line.rstrip() for line in drawn]).encode()).hexdigest()[:16]
