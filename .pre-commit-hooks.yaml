# A change to one file can break another, so each hook checks whole rulesets: by default, all in the repository.
# They run on every commit, since pre-commit matches no pattern against a file that was deleted.
- id: tablerules-validate
  name: tablerules validate
  description: Check rulesets, with their variants and scenarios.
  entry: tablerules validate
  args: [.]
  language: python
  always_run: true
  pass_filenames: false
- id: tablerules-test
  name: tablerules test
  description: Run the scenarios of rulesets and their variants.
  entry: tablerules test
  args: [.]
  language: python
  always_run: true
  pass_filenames: false
