/* An outflow plugin in C: people let those near them set off first.
 *
 *     cc -shared -fPIC -I ../sdk/include stand_back.c -o libstand_back.so
 */
#include <outflow.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *configure(const void *data, const char *parameters, char *error) {
    (void)data;
    const char *text = strchr(parameters, ':') + 1; /* there is one parameter */
    char *end;
    double given = strtod(text, &end);
    if (end == text || given < 0) {
        snprintf(error, OUTFLOW_ERROR_SIZE, "parameter `metres`: expected a number from 0");
        return NULL;
    }
    float *metres = malloc(sizeof *metres);
    if (!metres) {
        snprintf(error, OUTFLOW_ERROR_SIZE, "out of memory");
        return NULL;
    }
    *metres = (float)given;
    return metres;
}

static uint32_t decide(void *settings, const OutflowSenses *senses, const OutflowPedestrian *me,
                       OutflowIntent *intent, uint32_t count, char *error) {
    (void)count, (void)error;
    if (me->motion.kind != OUTFLOW_WAIT) return 0;
    OutflowNeighbour other = {.size = sizeof other};
    float metres = *(const float *)settings;
    for (uint32_t index = 0; senses->neighbour(senses->context, me->id, index, metres, &other); index++) {
        /* Only for those who are walking out, so nobody waits for ever. */
        if (other.exit.is_set && other.population != me->population) {
            intent->motion.is_set = 1;
            intent->motion.value.kind = OUTFLOW_WAIT;
            return 1;
        }
    }
    return 0;
}

static const OutflowBehaviour stand_back = {
    .size = sizeof stand_back,
    .name = "stand_back",
    .about = "Does not set off while someone of another population is walking out nearby.",
    .defaults = "{\"metres\": 3.0}",
    .meanings = "{\"metres\": \"How near they must be.\"}",
    .configure = configure,
    .release = free,
    .decide = decide,
};

static const OutflowBehaviour *behaviour(uint32_t index, char *error) {
    (void)error;
    return index == 0 ? &stand_back : NULL;
}

const OutflowPlugin outflow_plugin = {OUTFLOW_ABI_VERSION, sizeof outflow_plugin, behaviour};
