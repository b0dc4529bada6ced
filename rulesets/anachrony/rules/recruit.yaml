# The Recruit Action

definitions:
  recruit_bonus(type):
    by: type
    table:
      scientist: 2 water
      engineer: 1 energy
      administrator: 1 vp
    else: 2 water or 1 energy or 1 vp
  recruit_bonuses: 1

procedures:
  recruit_with(worker):
    one_of: [hire(worker), do_nothing]
    text: Whom do you recruit?

actions:
  hire(worker):
    text: Recruit {1 * type}, with {recruit_bonus(type)}
    for: type in kinds(recruit_pool)
    when: type != genius or acts_as(worker, administrator)
    do:
      - remove type from recruit_pool
      - gain type
      - repeat: recruit_bonuses
        do: gain recruit_bonus(type)
