"""Outwit behind the world contract, and what it shows to plug-ins and to the screen."""
