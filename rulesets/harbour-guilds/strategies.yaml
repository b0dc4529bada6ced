# Ways to play, for `--bots` and `tablerules tournament`. Nothing here is a rule.

strategies:
  money:
    text: Buy the best coins, and land late
    prefer:
      - buy Island
      - {take: buy Wharf, when: islands_left <= 4}
      - buy Crown
      - buy Shilling
    avoid: [buy]
    otherwise: greedy

  pilots:
    text: Buy coins, and two Pilots to draw more of them
    prefer:
      - play Pilot
      - buy Island
      - {take: buy Wharf, when: islands_left <= 4}
      - buy Crown
      - {take: buy Pilot, when: owned(Pilot) < 2}
      - buy Shilling
    avoid: [buy]
    otherwise: greedy

  sweeping:
    text: Scrap the Sheds early, to draw coins more often
    prefer:
      - {take: play Sweeper, when: Shed in me.hand and islands_left > 4}
      - Shed
      - buy Island
      - {take: buy Wharf, when: islands_left <= 4}
      - buy Crown
      - {take: buy Sweeper, when: owned(Sweeper) == 0 and round <= 2}
      - buy Shilling
      - done
    otherwise: greedy

  land_grab:
    text: Buy a Wharf whenever there are coins for one
    prefer: [buy Island, buy Wharf, buy Shilling]
    avoid: [buy]
    otherwise: greedy
