"""Plays Pac-Man at random through Gymnasium while the ghosts learn, and measures the games' interest.

python examples/gymnasium_loop.py
"""

import gymnasium

import preyground
import preyground.envs

EPISODES = 100

env = gymnasium.make("preyground/PacMan-v0", learner="oll")  # add render_mode="human" to watch
env.action_space.seed(0)
points, lifetimes, entropies = 0.0, [], []
for episode in range(EPISODES):
    # Seed only the first: a seed also makes the ghosts forget what they have learned.
    observation, info = env.reset(seed=0 if episode == 0 else None)
    is_over = False
    while not is_over:
        observation, reward, terminated, truncated, info = env.step(env.action_space.sample())
        points += float(reward)
        is_over = terminated or truncated
    lifetimes.append(info["lifetime"])
    entropies.append(info["entropy"])
env.close()

interest = preyground.measure(lifetimes, entropies, t_max=320, t_min=35)  # the normal stage's limits
print(f"Mean score {points / EPISODES:.0f}, interest {interest.value:.2f}")
