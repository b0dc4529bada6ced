"""Works out facts about the checked rules, such as what they read and write, before any code is written."""
