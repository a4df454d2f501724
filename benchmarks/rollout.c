/* Random deals under the default rules, as the limit for the kernel's speed. Benchmark only.
 *
 * It uses the kernel's random numbers in the kernel's order, so both must report the same totals.
 * Unlike the kernel it knows no house rules and keeps a position in local variables.
 */
#include <stdint.h>

typedef uint64_t u64;

enum { SEATS = 9, NO_CARD = 63, TAKE = 52, DRAW = 9, SLOTS = 4096, MOVE_LIMIT = 10000 };
#define CLUBS 0x1111111111111ULL
#define BIT(n) (1ULL << (n))
#define count __builtin_popcountll
#define lowest __builtin_ctzll
#define highest(x) (63 - __builtin_clzll(x))

static inline u64 mix(u64 *dice) {
    u64 z = *dice += 0x9E3779B97F4A7C15ULL;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
    return (z ^ z >> 27) * 0x94D049BB133111EBULL;
}

static inline int pick(u64 *dice, u64 set) {
    /* Of a plain loop, pdep, and three or five steps without a branch, this was the fastest. */
    u64 n = (mix(dice) >> 32) * count(set) >> 32;
    set &= set - (n > 0), set &= set - (n > 1), set &= set - (n > 2);
    for (; n > 3; n--) set &= set - 1;
    return lowest(set);
}

static inline int first_from(u64 seats, int start) {
    u64 later = seats & -BIT(start);
    return lowest(later ? later : seats);
}

/* Returns the last card. wants[r] is the set of seats whose stack a card of rank r fits. */
static inline int collect(int players, u64 *dice, u64 *hands, int *leader, int64_t *moves) {
    uint8_t top[SEATS], under[52], above[16];
    u64 wants[16] = {0}, talon = BIT(52) - BIT(4 * (SEATS - players));
    for (int rank = 0; rank < 16; rank++) above[rank] = rank < 12 ? rank + 1 : 14;
    above[12] = SEATS - players;
#define SET_TOP(seat, card) \
    (wants[above[top[seat] >> 2]] &= ~BIT(seat), top[seat] = (card), \
     wants[above[top[seat] >> 2]] |= BIT(seat))
#define PUT(seat, card) (hands[seat] |= BIT(card), under[card] = top[seat], SET_TOP(seat, card))

    for (int seat = 0; seat < players; seat++) {
        int card = pick(dice, talon);
        talon ^= BIT(card), hands[seat] = 0, top[seat] = NO_CARD;
        PUT(seat, card);
    }
    for (int turn = 0;; turn = turn + 1 == players ? 0 : turn + 1) {
        int to;
        while (++*moves, (to = pick(dice, (wants[top[turn] >> 2] & ~BIT(turn)) | BIT(DRAW))) != DRAW) {
            int card = top[turn];
            hands[turn] ^= BIT(card);
            SET_TOP(turn, under[card]);
            PUT(to, card);
        }
        for (;; ++*moves, mix(dice)) { /* A forced draw is a move, and uses up a number. */
            int card = pick(dice, talon);
            if (!(talon ^= BIT(card))) {
                hands[*leader = turn] |= BIT(card);
                return card;
            }
            ++*moves;
            to = pick(dice, (wants[card >> 2] & ~BIT(turn)) | BIT(DRAW));
            int seat = to == DRAW ? turn : to;
            PUT(seat, card);
            if (to == DRAW) break;
        }
    }
}

static u64 held[SEATS][64], keys[MOVE_LIMIT + 1];
static uint16_t alike[SLOTS];

/* Returns the loser, or SEATS for a draw. */
static inline int shed(int players, u64 *dice, u64 *hands, int turn, u64 trumps, int64_t *moves) {
    u64 holders = BIT(players) - 1, table = 0, beaters = -1ULL, hash = 0;
    int size = players, lying = 0, length = 0, made = 0, result = SEATS;
    for (;; made++) {
        u64 key = hash ^ (u64)(size << 4 | turn);
        if (alike[key % SLOTS] >= 2) {
            int seen = 0;
            for (int i = 0; i < length; i++) seen += keys[i] == key;
            if (seen >= 2) break;
        }
        if (made == MOVE_LIMIT) break;
        keys[length++] = key, alike[key % SLOTS]++;

        int card = pick(dice, (hands[turn] & beaters) | (u64)(lying != 0) << TAKE), next = turn + 1;
        if (card == TAKE) {
            u64 plain = table & ~trumps;
            card = lowest(plain ? plain : table);
            hands[turn] ^= BIT(card), table ^= BIT(card), hash ^= held[turn][card];
            if (!--lying) beaters = -1ULL, size = count(holders);
        } else {
            u64 suit = CLUBS << (card & 3);
            table ^= BIT(card), hash ^= held[turn][card];
            beaters = (suit & -2ULL << card) | (trumps & ~suit);
            if (!(hands[turn] ^= BIT(card)) && count(holders ^= BIT(turn)) == 1) {
                result = lowest(holders), made++;
                break;
            }
            if (++lying == size) {
                table = 0, lying = 0, beaters = -1ULL, size = count(holders), next = turn;
                while (length) alike[keys[--length] % SLOTS] = 0;
            }
        }
        turn = first_from(holders, next);
    }
    while (length) alike[keys[--length] % SLOTS] = 0;
    *moves += made;
    return result;
}

/* Adds each deal's loser to endings[0..8] and the draws to endings[9]. Returns the moves made. */
int64_t play_deals(int players, int deals, u64 dice, int64_t *endings) {
    int64_t moves = 0;
    u64 hands[SEATS], key_dice = 1;
    for (int i = 0; i < SEATS * 64; i++) held[i / 64][i % 64] = mix(&key_dice);
    while (deals--) {
        int leader, last = collect(players, &dice, hands, &leader, &moves);
        endings[shed(players, &dice, hands, leader, CLUBS << (last & 3), &moves)]++;
    }
    return moves;
}
