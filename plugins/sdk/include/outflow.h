/* The plugin ABI of the outflow evacuation simulator, version 1. MIT licence.
 *
 * A plugin is a shared library that exports one symbol, `outflow_plugin`, and is never unloaded.
 * Fields mean what those of the same name mean in the Rust SDK, outflow-sdk. Units are metres,
 * seconds and radians; flags are 0 or 1.
 *
 * Growth. A record starts with its size in bytes and grows only at its end. In a field that the
 * other side lacks, zero stands. Step through arrays with OUTFLOW_NTH, and use no field that lies
 * beyond the size which the simulator states.
 *
 * Errors. `error` points to OUTFLOW_ERROR_SIZE zeros. Write a text there to fail.
 *
 * Threads. Any function may be called on any thread, and for different states at once. One state
 * is used by one thread at a time. Nothing may unwind or jump out of a call.
 *
 * Memory. Each side frees what it allocated. Pointers that the simulator passes are good until
 * the call returns; those that the plugin's tables hold, for ever.
 */
#ifndef OUTFLOW_H
#define OUTFLOW_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OUTFLOW_ABI_VERSION 1
#define OUTFLOW_ERROR_SIZE 512

/* Element `index` of an array of records of `type`. */
#define OUTFLOW_NTH(type, first, index) ((type *)((char *)(first) + (size_t)(index) * (first)->size))
/* A value that counts only if `is_set`. */
#define OUTFLOW_MAYBE(declaration) struct { uint32_t is_set; declaration; }

enum { OUTFLOW_OMNI, OUTFLOW_DIFF, OUTFLOW_ACKER };
enum { OUTFLOW_WORK, OUTFLOW_HOSPITALITY, OUTFLOW_RECREATION, OUTFLOW_SHOPPING, OUTFLOW_REFUGE };
enum { OUTFLOW_NEAREST_EXIT, OUTFLOW_EXIT, OUTFLOW_EXIT_AVOIDING, OUTFLOW_PLACE, OUTFLOW_POINT,
       OUTFLOW_PERSON, OUTFLOW_LIFT, OUTFLOW_WAYPOINT, OUTFLOW_DOOR, OUTFLOW_ROOM };
enum { OUTFLOW_WAIT, OUTFLOW_FOLLOW_PATH, OUTFLOW_VEER, OUTFLOW_STEER, OUTFLOW_DRIVE, OUTFLOW_EXACT };
enum { OUTFLOW_KIND_EXIT, OUTFLOW_KIND_DOOR, OUTFLOW_KIND_ROOM, OUTFLOW_KIND_PLACE, OUTFLOW_KIND_FLOOR,
       OUTFLOW_KIND_LIFT, OUTFLOW_KIND_POPULATION };
enum { OUTFLOW_RECORD, OUTFLOW_ALERT, OUTFLOW_TELL, OUTFLOW_OPEN, OUTFLOW_CLOSE };

typedef struct {
    uint32_t kind;
    uint32_t index;     /* of what it leads to; a point's floor, or a person's id */
    uint64_t hazards;   /* one bit for each to avoid */
    double position[2];
} OutflowDestination;

typedef struct {
    uint32_t kind;
    float vector[2];    /* a direction, a velocity, or a speed and a rate of turning */
} OutflowMotion;

typedef struct {
    uint32_t size, id;
    double time, time_step, alarm, pre_movement, position[2];
    float velocity[2], heading[2];
    uint32_t population, floor;
    float radius, speed;
    uint32_t kinematics;
    float max_turn_rate, max_acceleration, goal_threshold;
    OUTFLOW_MAYBE(double value[2]) goal;
    OUTFLOW_MAYBE(OutflowDestination value) destination;
    OutflowMotion motion;
    uint32_t alerted, cut_off;
    OUTFLOW_MAYBE(uint32_t value) group;
    uint32_t group_size, leader, people;
    float extinction;
    OUTFLOW_MAYBE(float value) warning;
    OUTFLOW_MAYBE(OutflowDestination value) waypoint;
    uint32_t at_waypoint;
    float free_speed;
} OutflowPedestrian;

/* Comes as zeros, which ask for nothing. */
typedef struct {
    uint32_t size, drop_path;
    OUTFLOW_MAYBE(OutflowDestination value) destination;
    OUTFLOW_MAYBE(double value) next_decision;
    OUTFLOW_MAYBE(OutflowMotion value) motion;
    OUTFLOW_MAYBE(float value) pace, alert_within;
    uint32_t take_alarm;
    OUTFLOW_MAYBE(char value[64]) collection;
    uint32_t arrive;
    OUTFLOW_MAYBE(double value[2]) roam_to;
    OUTFLOW_MAYBE(float value) detour, warn_within;
} OutflowIntent;

typedef struct {
    uint32_t size, id;
    double position[2];
    float velocity[2], radius;
    uint32_t population;
    OUTFLOW_MAYBE(uint32_t value) exit;
    uint32_t in_pre_movement, holds_ground, is_obstacle;
} OutflowNeighbour;

typedef struct {
    uint32_t size, id;
    double position[2];
    OUTFLOW_MAYBE(OutflowDestination value) destination;
    float velocity[2], speed;
    OUTFLOW_MAYBE(uint32_t value) exit;
    OUTFLOW_MAYBE(float value) behind;
    uint32_t in_pre_movement, in_sight, floor, population, on_wheels, has_arrived, cut_off;
} OutflowMember;

typedef struct {
    uint32_t size, index;
    double position[2];
    float width, distance, queue, smoke;
    uint32_t in_sight, familiar;
    float delay;
} OutflowExit;

typedef struct {
    uint32_t size, index;
    double spot[2], dwell;
    uint32_t kind, floor;
    float area;
    uint32_t inside;
} OutflowPlace;

typedef struct {
    uint32_t size, index;
    float distance, direction[2], extinction;
} OutflowHazard;

typedef struct {
    uint32_t size, index;
    double position[2];
    uint32_t floor;
    float area;
} OutflowRoom;

typedef struct {
    uint32_t size, index;
    double position[2];
    float width, capacity;
    OUTFLOW_MAYBE(float value) queue;
    OUTFLOW_MAYBE(uint32_t value) beyond;
    uint32_t open;
} OutflowDoorway;

typedef struct {
    uint32_t size, index;
    double position[2];
    float distance;
    uint32_t rides, is_preferred;
    float patience, waited;
    uint32_t is_boarding;
} OutflowLift;

typedef struct {
    uint32_t size, id;
    double position[2];
    float height;
    uint32_t priority, vacancies, is_awaiting, is_ready;
} OutflowPatient;

typedef struct {
    uint32_t size, index;
    double position[2];
    float distance;
    uint32_t exit;
    float compliance;
} OutflowSign;

typedef struct {
    uint32_t size, index;
    double position[2];
    uint32_t floor;
    float width;
    uint32_t open, in_sight;
} OutflowDoor;

typedef struct {
    uint32_t size;
    double from[2], to[2], nearest[2];
} OutflowWall;

typedef struct {
    uint32_t size, id;
    double time;
    OUTFLOW_MAYBE(uint32_t value) exit;
    OUTFLOW_MAYBE(double value) left_at;
} OutflowEnding;

typedef struct {
    uint32_t size, verb;
    uint32_t kind;      /* of what opens or closes */
    uint32_t index;     /* of that, or the id of who is alerted or told */
    const char *name;   /* of the value that is recorded or told */
    double value;
} OutflowAction;

typedef struct {
    uint32_t size;
    float heading[2], straight, distance, smoke;
    OUTFLOW_MAYBE(uint32_t value) exit;
    float smoke_distance, extinction, obscuration;
} OutflowWay;

/* Call these on the thread of `decide`, with `context` and the id of one of its members. `out`
 * must be zeros but for its size. They return 0 past the end of a list, or if there is no way. */
typedef struct {
    uint32_t size;
    const void *context;
    uint32_t (*neighbour)(const void *context, uint32_t id, uint32_t index, float metres, OutflowNeighbour *out);
    uint32_t (*member)(const void *context, uint32_t id, uint32_t index, OutflowMember *out);
    uint32_t (*exit)(const void *context, uint32_t id, uint32_t index, OutflowExit *out);
    uint32_t (*place)(const void *context, uint32_t id, uint32_t index, OutflowPlace *out);
    uint32_t (*hazard)(const void *context, uint32_t id, uint32_t index, OutflowHazard *out);
    uint32_t (*way)(const void *context, uint32_t id, const OutflowDestination *to, OutflowWay *out);
    float (*clearance)(const void *context, uint32_t id, float x, float y, float most);
    double (*draw)(const void *context, uint32_t id, uint64_t stream);
    /* Look for these within `size`. The index UINT32_MAX means the room that the member is in,
     * and the doorways are that room's. */
    uint32_t (*room)(const void *context, uint32_t id, uint32_t index, OutflowRoom *out);
    uint32_t (*doorway)(const void *context, uint32_t id, uint32_t index, OutflowDoorway *out);
    uint32_t (*lift)(const void *context, uint32_t id, uint32_t index, OutflowLift *out);
    uint32_t (*patient)(const void *context, uint32_t id, uint32_t index, OutflowPatient *out);
    uint32_t (*sign)(const void *context, uint32_t id, uint32_t index, OutflowSign *out);
    uint32_t (*other)(const void *context, uint32_t id, uint32_t index, float metres, OutflowNeighbour *out);
    uint32_t (*wall)(const void *context, uint32_t id, uint32_t index, float metres, OutflowWall *out);
    uint32_t (*door)(const void *context, uint32_t id, uint32_t index, OutflowDoor *out);
    uint32_t (*person)(const void *context, uint32_t id, uint32_t other, OutflowMember *out);
    float (*density)(const void *context, uint32_t id, float metres);
    uint32_t (*sees)(const void *context, uint32_t id, double x, double y);
    uint32_t (*index_of)(const void *context, uint32_t kind, const char *name, uint32_t *out);
    /* Returns the name's bytes with its closing zero, and writes it only if there is room. */
    uint32_t (*name_of)(const void *context, uint32_t kind, uint32_t index, char *out, uint32_t room);
    /* This id may be anyone's. */
    uint32_t (*value_of_person)(const void *context, uint32_t id, const char *name, double *out);
    uint32_t (*value_of)(const void *context, uint32_t kind, uint32_t index, const char *name, double *out);
    /* The action is copied, and done whether or not the behaviour triggers. */
    void (*act)(const void *context, uint32_t id, const OutflowAction *action);
} OutflowSenses;

/* All but `size`, `name` and `decide` may be zero. */
typedef struct {
    uint32_t size;
    uint32_t for_group;     /* whether `decide` takes a whole group */
    uint32_t kinematics;    /* 1 << OUTFLOW_OMNI and so on; 0 for all */
    const char *name, *about;
    const char *defaults;   /* a JSON object of every parameter */
    const char *meanings;   /* a JSON object of texts, by parameter */
    const void *data;
    /* Checks `parameters`, a JSON object without spaces that has every key of `defaults`, before
     * the run. The settings that it returns are shared between threads, and must not change. */
    void *(*configure)(const void *data, const char *parameters, char *error);
    /* Called after every state of these settings has been destroyed. */
    void (*release)(void *settings);
    /* Makes one person's or one group's state. Without it, `decide` is handed the settings. */
    void *(*create)(const void *settings, char *error);
    void (*destroy)(void *state);
    /* Returns whether the behaviour triggers, and if so fills in an intent for each member. */
    uint32_t (*decide)(void *state, const OutflowSenses *senses, const OutflowPedestrian *members,
                       OutflowIntent *intents, uint32_t count, char *error);
    /* Called once for each state as the run ends. Of the senses only `act` is of use, to record. */
    void (*end_run)(void *state, const OutflowSenses *senses, const OutflowEnding *ending, char *error);
    const char *references; /* a JSON object such as {"target": "exit"}: parameters that are names */
    /* A JSON list of the types that come with it: objects with `name`, and perhaps `extends`,
     * `collections` (lists of names) and `parameters`, as a scenario's [[type]] has them. */
    const char *types;
    double max_time_step;
} OutflowBehaviour;

typedef struct {
    uint32_t abi;   /* OUTFLOW_ABI_VERSION; checked before anything is called */
    uint32_t size;
    /* Returns NULL past the last behaviour. */
    const OutflowBehaviour *(*behaviour)(uint32_t index, char *error);
} OutflowPlugin;

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
extern const OutflowPlugin outflow_plugin;

#ifdef __cplusplus
}
#endif

#endif
