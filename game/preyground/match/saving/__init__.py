"""Saves what a mode plays: profiles, recordings, traces, high scores and replays."""
