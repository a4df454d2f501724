"""Why a typed line was refused before the rules saw it. Each has a text ``refused.CODE``."""

from nlk.rules.codes import Code


class Typing(Code):
    """What is wrong with a line that was typed at the table."""

    NOT_UNDERSTOOD = "not_understood", "{text} is not a move; type help to see them"
    SEVERAL_MOVES = "several_moves", "there is more than one move, so type the one that you want"
    WHICH_SEAT = "which_seat", "say which seat to give to"
    NO_STACK_FITS = "no_stack_fits", "no stack fits"
    UNCLEAR_PLAYER = "unclear_player", "{text} does not name one player; use the seat's number"
    HINTS_OFF = "hints_off", "with several people, hints are off unless you start with --hints"
    NO_OWN_MOVE = "no_own_move", "there is no move of yours to undo in this deal"
    NOT_A_CUT = "not_a_cut", "{text} is not a cut; type a number, or press Enter"
