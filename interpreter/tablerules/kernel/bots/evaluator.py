"""The evaluator of the bot `learned`: priors from its policy, and values from its value network.

A simulation follows the mover's policy to the end of its turn, since positions are best compared once a move is
complete. It stops earlier at a gamble, where it values the afterstate (kernel/afterstates.py). Where nobody holds a
secret, later simulations go on through the replies. Otherwise the tree ends as the turn passes: a reply found in a
determinization would rest on wrong beliefs, whereas the value there was fitted on real play and carries the right ones.
"""

from typing import Final

from tablerules.kernel.afterstates import meet_unknown, recall_afterstate
from tablerules.kernel.bots.arena import (
    CHOSEN_CODE,
    CHOSEN_READER,
    HAS_GAMBLED,
    LEAF,
    MOST_IDLE,
    NEW_STEPS,
    NOTES_SAMPLES,
    PLAN_STATES,
    SAMPLE_NUMBER,
    STEPS_LEFT,
    TREE_END,
    imagine,
    keep_state,
    luck_key,
    recall_state,
)
from tablerules.kernel.bots.beliefs import list_beliefs
from tablerules.kernel.bots.constants import LONGEST_LINE, MOST_OUTCOMES
from tablerules.kernel.bots.features import add_feature, list_locals, option_code, read_position
from tablerules.kernel.bots.network import policy_logit, value_ending, value_position
from tablerules.kernel.bots.notes import A_SAMPLE, OF_MOVE, copy_vector, has_room_for_notes, note_position
from tablerules.kernel.bots.table import (
    ENTRY_CHOSEN,
    ENTRY_CREDIT,
    NET_ADVANTAGE,
    NET_ENTROPY,
    NET_GUESSES,
    NET_HEADS,
    NET_LEAST_VISITS,
    NET_READS_DEFINITIONS,
    block_word,
    count_work,
    entry_address,
    setting,
)
from tablerules.kernel.bots.tree import (
    FOR_GOOD,
    FOR_THIS_SAMPLE,
    NODE_BLOCK,
    NODE_CHILD,
    NODE_IS_SETTLED,
    NODE_LOCALS,
    NODE_LOGIT,
    NODE_OPTION,
    NODE_PARENT,
    NODE_PRIOR,
    NODE_SIBLING,
    NODE_VISITS,
    NODE_WEIGHT,
    UNIT,
    add_evidence,
    chooser_value,
    has_room,
    set_prior,
)
from tablerules.kernel.bots.turns import LONGEST_PLAN, is_blind, mark_turn, turn_goes_on
from tablerules.kernel.chance import GOLDEN, mix, mix_in, set_seed
from tablerules.kernel.decisions import option_count
from tablerules.kernel.intrinsics import M, copy_words, wrap_add, wrap_mul
from tablerules.kernel.memory import (
    DECIDER,
    FIRST_LUCK,
    FORESAW,
    FORESEEING,
    FUEL,
    FUEL_TANK,
    MET_SECRET,
    NONE,
    OPTIONS,
    PLAYING,
    SET_ASIDE,
    STATUS,
    VIEWER,
)
from tablerules.kernel.rules import OWN_PLACES, TOLD_WORDS
from tablerules.kernel.together import look_as

STEP_WORK: Final = 100  # what a step costs beside the fuel of its rules


def searches_replies() -> bool:
    return setting(NET_HEADS) > 1


def read_decision(viewer: int) -> None:
    """Reads the position at the open decision, and leaves its listed features just past the tree."""
    list_locals(M[TREE_END], viewer)
    if TOLD_WORDS and setting(NET_READS_DEFINITIONS):
        list_beliefs(M[TREE_END])
    read_position(M[TREE_END])


def set_policy_priors(node: int) -> None:
    """Half of the prior is the policy and half is even, so that search can find what the policy has written off."""
    M[node + NODE_LOCALS] = M[TREE_END]
    read_decision(M[DECIDER])
    M[TREE_END] += 1 + M[M[TREE_END]]
    highest = NONE
    child = M[node + NODE_CHILD]
    while child:
        if M[child + NODE_OPTION] != NONE:
            M[child + NODE_LOGIT] = policy_logit(M[OPTIONS] + 2 * M[child + NODE_OPTION])
        highest = max(highest, M[child + NODE_LOGIT])
        child = M[child + NODE_SIBLING]
    total = 0.0
    child = M[node + NODE_CHILD]
    while child:
        M[child + NODE_PRIOR] = int(UNIT * exponential((M[child + NODE_LOGIT] - highest) / UNIT))
        total += M[child + NODE_PRIOR]
        child = M[child + NODE_SIBLING]
    child = M[node + NODE_CHILD]
    while child:
        set_prior(child, (M[child + NODE_PRIOR] / total + 1 / option_count()) / 2)
        child = M[child + NODE_SIBLING]


def weigh_by_improved_policy(node: int) -> None:
    """The weights of the options that have been tried are the softmax of (logit + N Q / U) / (1 + a N).

    N is the number of visits, U the usual size of advantages, and a the regularisation. This is a step of magnetic
    mirror descent (Sokota et al., 2023) that grows with the evidence. Its fixed point is a quantal response at the
    temperature a U, so the learner mixes its moves where they are worth much the same.
    """
    visits = max(M[node + NODE_VISITS], setting(NET_LEAST_VISITS))
    by_logit = 1.0 / (UNIT + visits * setting(NET_ENTROPY))
    by_value = by_logit * UNIT * visits / setting(NET_ADVANTAGE)
    highest = -1e30
    child = M[node + NODE_CHILD]
    while child:
        if M[child + NODE_VISITS]:
            highest = max(highest, by_logit * M[child + NODE_LOGIT] + by_value * chooser_value(child))
        child = M[child + NODE_SIBLING]
    child = M[node + NODE_CHILD]
    while child:
        if M[child + NODE_VISITS]:
            logit = by_logit * M[child + NODE_LOGIT] + by_value * chooser_value(child)
            M[child + NODE_WEIGHT] = int(UNIT * exponential(logit - highest))
        child = M[child + NODE_SIBLING]


def exponential(power: float) -> float:
    """e to a power that is not positive, near enough, by plain arithmetic that is the same on every machine."""
    part = max(power, -20.0) * (1 / 32)
    result = 1.0 + part + part * part * (0.5 + part * (1 / 6))
    result *= result
    result *= result
    result *= result
    result *= result
    return result * result


def play_or_evaluate(node: int, depth: int) -> bool:
    """Only the steps that are new to the tree, or that sample a gamble, are taken from the budget."""
    if depth == 0:
        M[NEW_STEPS] = 0
    mover = M[DECIDER]
    steps = M[STEPS_LEFT]
    mark_turn(mover)
    play_to_gamble(M[node + NODE_OPTION], M[SAMPLE_NUMBER])
    is_new = M[node + NODE_VISITS] == 0
    M[NEW_STEPS] += is_new
    M[STEPS_LEFT] = steps - 1
    if M[HAS_GAMBLED]:
        evaluate_gamble(node, mover)
        return False
    is_open = M[STATUS] == PLAYING and (searches_replies() or M[DECIDER] == mover)
    is_open = is_open and depth < LONGEST_PLAN and has_room(node)
    if is_open and not is_new:
        M[STEPS_LEFT] = steps
        return True
    if is_open and turn_goes_on(mover) and M[NEW_STEPS] < LONGEST_LINE:
        return True
    evaluate_outcome(mover)
    add_evidence(node, 1)
    M[node + NODE_IS_SETTLED] = 0 if is_open else FOR_GOOD
    return False


def play_to_gamble(index: int, sample: int) -> None:
    """Plays the node's option, with the luck of the sample that has this number, and sets HAS_GAMBLED."""
    mover = M[DECIDER]
    option = M[OPTIONS] + 2 * index
    M[VIEWER] = mover
    M[CHOSEN_READER] = entry_address(M[option], ENTRY_CHOSEN)
    M[CHOSEN_CODE] = option_code(M[CHOSEN_READER], option)
    set_seed(mix_in(luck_key(), -1 - sample))
    # Steps of the golden ratio spread evenly, so a few samples of a die show its faces about equally often.
    M[FIRST_LUCK] = wrap_add(mix(luck_key()), wrap_mul(sample, GOLDEN)) >> 32
    M[FORESEEING] = 1 << mover
    M[MET_SECRET] = 0
    if is_blind(option):
        meet_unknown(0)
    play_on(index)
    # Listing another seat's options may read its hand. That changes nothing that the mover can see.
    only_listed = M[FORESAW] != 0 and M[STATUS] == PLAYING and M[DECIDER] != mover
    M[HAS_GAMBLED] = not (M[FORESEEING] or only_listed)
    M[FORESEEING] = 0


def play_on(option: int) -> None:
    """Takes the option, and then the decisions that leave no choice, unless another seat's secrets may be why."""
    mover = M[DECIDER]
    imagine(option)
    work = FUEL_TANK - M[FUEL]
    for _ in range(MOST_IDLE):
        if M[STATUS] != PLAYING or not (searches_replies() or M[DECIDER] == mover) or option_count() > 1:
            break
        imagine(0)
        work += FUEL_TANK - M[FUEL]
    count_work(work + STEP_WORK)


def evaluate_gamble(node: int, mover: int) -> None:
    """Its value is the mean of its sampled outcomes and its afterstate's value, which counts as `credit` of them.

    A sample of another seat's secret takes that seat's moves to have told nothing. That is true of beginners, who learn
    quickly from such guesses. Later a bet or a hint does tell, so only the afterstate counts, as fitted on real play.
    """
    is_misleading = M[MET_SECRET] != 0 and not setting(NET_GUESSES)
    credit = MOST_OUTCOMES if is_misleading else block_word(M[node + NODE_BLOCK], ENTRY_CREDIT)
    is_sampled = credit < MOST_OUTCOMES
    record = 0
    if credit and M[node + NODE_VISITS] == 0:
        if is_sampled:
            keep_state(PLAN_STATES)
        evaluate_afterstate(M[M[node + NODE_PARENT] + NODE_LOCALS], mover)
        add_evidence(node, credit)
        if is_sampled:
            record = note_position(A_SAMPLE) if M[NOTES_SAMPLES] and has_room_for_notes(2) else 0
            recall_state(PLAN_STATES)
    if is_sampled:
        follow_policy(mover)
        add_evidence(node, 1)
    if record:
        copy_vector(record, OF_MOVE, LEAF)
    M[node + NODE_IS_SETTLED] = FOR_THIS_SAMPLE if is_sampled else FOR_GOOD


def follow_policy(mover: int) -> None:
    """Values a sampled outcome by playing on with the likeliest options, to the end of the turn or the next gamble."""
    for _ in range(LONGEST_LINE):
        if M[STATUS] != PLAYING or not turn_goes_on(mover):
            break
        read_decision(mover)
        best = 0
        highest = NONE
        for index in range(option_count()):
            logit = policy_logit(M[OPTIONS] + 2 * index)
            best = index if logit > highest else best
            highest = max(highest, logit)
        play_to_gamble(best, M[SAMPLE_NUMBER])
        if M[HAS_GAMBLED]:
            evaluate_afterstate(M[TREE_END], mover)
            return
    M[HAS_GAMBLED] = 1
    evaluate_outcome(mover)


def evaluate_afterstate(decision: int, mover: int) -> None:
    """It is read with the locals of the decision that led to it, and with the option that was taken."""
    recall_afterstate()
    if OWN_PLACES and M[SET_ASIDE]:
        look_as(mover)
    M[VIEWER] = mover
    copy_words(M[TREE_END], decision, 1 + M[decision])
    add_feature(M[TREE_END], M[CHOSEN_READER], M[CHOSEN_CODE])
    read_position(M[TREE_END])
    value_position()


def evaluate_outcome(mover: int) -> None:
    """Values the state that a step has led to, which may spoil it. With secrets, the view stays the mover's."""
    if M[STATUS] != PLAYING:
        value_ending()
        return
    viewer = M[DECIDER] if searches_replies() else mover
    if OWN_PLACES and M[SET_ASIDE]:
        look_as(viewer)
    read_decision(viewer)
    value_position()
