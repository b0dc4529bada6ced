"""Does the work behind the commands that test, measure and edit a ruleset.

`scenarios` runs a ruleset's own tests, and `runs` plays many games. `learning` trains the bots, `studies` works out
what their games say about the rules, and `review` does so for people's games. `editing` answers an editor's questions.
The results are plain data, which `reports` puts into words.
"""
