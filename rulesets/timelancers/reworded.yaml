# Earlier texts by which a variant may name these rules.

reworded:
  resources_held > resource_limit: resources_held > resource_limit and (discard_after_last_move or can_move_again)
  push_in(event, [space] + reversed(spaces_left_of(space))): push_in(event, [space] + line(space, left))
  push_in(event, [space] + spaces_right_of(space)): push_in(event, [space] + line(space, right))
