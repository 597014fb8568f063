/* Applies a scene's messages. Each is validated, and then applied only if it is the latest write.
 */
#include "dcl/runtime/animator.h"
#include "dcl/runtime/entities.h"
#include "dcl/runtime/hierarchy.h"
#include "dcl/runtime/playback.h"
#include "dcl/runtime/rebuild.h"
#include "dcl/runtime/scene_writes.h"
#include "dcl/runtime/snapshots.h"
#include "dcl/runtime/targets.h"

#define FIRST_SCENE_ENTITY 512

/* A message, with its decoded data. */
typedef struct update {
    inb_dcl_message message;
    size_t offset;
    inb_pb_reader data;
    bool is_put;
    inb_tween_def tween;
    inb_pose pose;
    uint32_t parent;
} update;

/* Deletes all that the entity has, and gives its number to the version `id`. */
static void clear_entity(inb_dcl_runtime *runtime, inb_entity *entity, uint32_t id) {
    if (entity->player) {
        inb_playback_stop(runtime, entity);
        inb_targets_remove(runtime, entity);
        runtime->player_count--;
    }
    if (inb_entity_exists(entity)) {
        entity->node.replaced = true;
        inb_entity_enqueue(runtime, entity, INB_QUEUE_MOVED);
    }
    inb_entity_set_parent(runtime, entity, 0);
    inb_entity_free_parts(runtime->def.allocator, entity);
    inb_entity_reset(entity, id);
}

/* The entity with this id, which replaces any older version. NULL if memory ran out. */
static inb_entity *claim_entity(inb_dcl_runtime *runtime, uint32_t id) {
    inb_entity *entity = inb_entity_find_or_create(runtime, id);
    if (!entity) return NULL;
    if (entity->id != id) clear_entity(runtime, entity, id);
    inb_snapshot_request(runtime, entity);
    return entity;
}

/* The index of a component in an entity's `registers`, or INB_REGISTER_COUNT if it has none. */
static size_t register_index(uint32_t component) {
    size_t index = 0;
    while (index < INB_REGISTER_COUNT && inb_register_components[index] != component) index++;
    return index;
}

static bool concerns_us(const inb_dcl_message *message) {
    uint32_t operation = message->operation;
    if (operation == INB_DCL_DELETE_ENTITY) return true;
    if (operation != INB_DCL_PUT && operation != INB_DCL_DELETE_COMPONENT) return false;
    return message->component == INB_DCL_TWEEN_STATE ||
           register_index(message->component) < INB_REGISTER_COUNT;
}

static bool is_left_to_sdk(const inb_dcl_runtime *runtime, const inb_dcl_message *message) {
    return message->component == INB_DCL_TWEEN_SEQUENCE && runtime->def.sdk_sequences;
}

static void read_data(update *change) {
    inb_loop loop;
    switch (change->message.component) {
    case INB_DCL_TRANSFORM:
        inb_dcl_read_transform(change->data, &change->pose, &change->parent);
        break;
    case INB_DCL_MATERIAL: inb_dcl_read_material(change->data, &change->pose); break;
    case INB_DCL_GLTF_CONTAINER: inb_dcl_read_source(change->data); break;
    case INB_DCL_ANIMATOR: inb_dcl_read_animator(change->data); break;
    case INB_DCL_TWEEN: inb_dcl_read_tween(change->data, &change->tween); break;
    case INB_DCL_TWEEN_SEQUENCE: inb_dcl_read_sequence(change->data, &loop, NULL, 0); break;
    default: break;
    }
}

/*
 * The CRDT's order for ties: by length, then by bytes, with a delete lowest. Positive if the update
 * is greater.
 */
static int compare_data(const update *change, const inb_register *held) {
    if (!change->is_put || !held->data) return change->is_put - (held->data != NULL);
    if (change->message.length != held->length) {
        return change->message.length > held->length ? 1 : -1;
    }
    return memcmp(change->message.data, held->data, held->length);
}

static bool wins(const update *change, const inb_register *held) {
    if (!held->written || change->message.timestamp > held->timestamp) return true;
    return change->message.timestamp == held->timestamp && compare_data(change, held) > 0;
}

static bool apply_tween(inb_dcl_runtime *runtime, inb_entity *entity, const update *change) {
    inb_player *player = entity->player;
    if (!player) return true;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    if (!change->is_put) {
        player->rebuild = INB_REBUILD_NONE;
        return inb_apply_stop(runtime, entity);
    }
    const inb_register *held = &entity->tween;
    inb_pb_reader before = inb_pb_open(held->data, held->length, change->data.fault);
    bool toggles = held->data && inb_dcl_only_playing_differs(before, change->data);
    /* The SDK's next step may be the same tween with `playing` spelled out, and must play. */
    bool replays = inb_playback_state(runtime, entity) == INB_DCL_COMPLETED &&
                   change->tween.paused == player->tween.paused;
    if (toggles && !replays) {
        inb_playback_pause(runtime, entity, change->tween.paused);
    } else {
        player->tween = change->tween;
        inb_rebuild_request(runtime, entity, INB_REBUILD_ALL, change->offset);
    }
    player->needs_state |= inb_playback_state(runtime, entity) != INB_DCL_COMPLETED;
    return true;
}

static bool apply_component(inb_dcl_runtime *runtime, inb_entity *entity, const update *change) {
    const inb_pb_reader *data = change->is_put ? &change->data : NULL;
    switch (change->message.component) {
    case INB_DCL_GLTF_CONTAINER: return inb_animator_set_source(runtime, entity, data);
    case INB_DCL_ANIMATOR:
        return inb_animator_apply(runtime, entity, data, change->message.timestamp);
    case INB_DCL_TRANSFORM:
        return inb_apply_transform(runtime, entity, change->is_put ? &change->pose : NULL,
                                   change->parent, change->message.timestamp);
    case INB_DCL_MATERIAL: return inb_apply_texture(runtime, entity, &change->pose);
    case INB_DCL_TWEEN: return apply_tween(runtime, entity, change);
    default:
        if (entity->tween.data && compare_data(change, &entity->sequence) != 0) {
            inb_rebuild_request(runtime, entity, INB_REBUILD_SEQUENCE, change->offset);
        }
        return true;
    }
}

static inb_player *create_player(inb_dcl_runtime *runtime) {
    size_t players = runtime->player_count + 1;
    if (!inb_dcl_buffer_reserve(runtime, &runtime->changes, players, sizeof(uint32_t))) return NULL;
    inb_player *player =
        inb_allocate_zeroed(runtime->def.allocator, inb_player_size(&runtime->def));
    if (player) player->sent_state = INB_DCL_NO_TWEEN;
    return player;
}

/*
 * Allocates before it changes anything, so that a failed message can be sent again. `known` is the
 * entity, or NULL if this version is new.
 */
static bool write_register(inb_dcl_runtime *runtime, inb_entity *known, const update *change) {
    const inb_dcl_message *message = &change->message;
    const inb_allocator *allocator = runtime->def.allocator;
    const size_t index = register_index(message->component);
    if (known && !wins(change, &known->registers[index])) return true;
    bool needs_player =
        change->is_put && message->component == INB_DCL_TWEEN && !(known && known->player);
    inb_player *player = needs_player ? create_player(runtime) : NULL;
    uint8_t *data = change->is_put ? inb_reallocate(allocator, NULL, message->length, 1) : NULL;
    bool ready = (player || !needs_player) && (data || !change->is_put) &&
                 (!change->parent || inb_entity_find_or_create(runtime, change->parent));
    inb_entity *entity = ready ? claim_entity(runtime, message->entity) : NULL;
    if (!entity) {
        inb_free(allocator, player);
        inb_free(allocator, data);
        return false;
    }
    if (player) {
        entity->player = player;
        runtime->player_count++;
    }
    if (data) memcpy(data, message->data, message->length);
    if (!apply_component(runtime, entity, change)) {
        inb_free(allocator, data);
        return false;
    }
    inb_register *held = &entity->registers[index];
    /*
     * An echoed Transform is no change, and a Transform that moves the entity has already queued
     * it.
     */
    if (held == &entity->transform ? !held->data != !data : compare_data(change, held) != 0) {
        inb_entity_enqueue(runtime, entity, INB_QUEUE_CHANGED);
    }
    inb_free(allocator, held->data);
    uint32_t length = (uint32_t)message->length;
    *held = (inb_register){data, length, length, message->timestamp, true};
    return true;
}

/* False if memory ran out. */
static bool apply(inb_dcl_runtime *runtime, const update *change) {
    const inb_dcl_message *message = &change->message;
    inb_entity *entity = inb_entity_find(runtime, message->entity);
    bool known = entity && entity->id == message->entity;
    /* The numbers are equal, so the higher id is the later version. */
    if (entity && (entity->id > message->entity || (known && entity->deleted))) return true;
    bool deletes = message->operation == INB_DCL_DELETE_ENTITY;
    bool left_to_sdk = is_left_to_sdk(runtime, message);
    if (!deletes && !left_to_sdk && message->component != INB_DCL_TWEEN_STATE) {
        return write_register(runtime, known ? entity : NULL, change);
    }
    entity = claim_entity(runtime, message->entity);
    if (!entity) return false;
    if (deletes) {
        clear_entity(runtime, entity, message->entity);
        entity->deleted = true;
    } else if (left_to_sdk) {
        entity->awaits_sdk = message->length > 0;
    } else if (message->timestamp > entity->state_timestamp) {
        /* Only we should write TweenState, so our next timestamp must be above the scene's. */
        entity->state_timestamp = message->timestamp;
    }
    return true;
}

static void receive_one(inb_dcl_runtime *runtime, inb_pb_reader *reader) {
    inb_fault *fault = reader->fault;
    update change = {.offset = reader->at, .pose = inb_pose_identity()};
    inb_dcl_read_frame(reader, &change.message);
    if (fault->status == INB_OK && concerns_us(&change.message)) {
        change.is_put = change.message.operation == INB_DCL_PUT;
        change.data =
            (inb_pb_reader){reader->bytes, reader->at - change.message.length, reader->at, fault};
        if (change.is_put && !is_left_to_sdk(runtime, &change.message)) read_data(&change);
        if (fault->status == INB_OK && !apply(runtime, &change)) {
            inb_fault_raise(fault, INB_ERROR_MEMORY, change.offset, NULL);
        }
    }
    if (fault->status == INB_OK) return;
    inb_runtime_report(runtime, change.message.entity, change.message.component, fault);
    *fault = (inb_fault){0};
}

inb_status inb_dcl_receive(inb_dcl_runtime *runtime, const uint8_t *bytes, size_t length) {
    if (!runtime || (!bytes && length > 0)) return INB_ERROR_ARGUMENT;
    runtime->ticks++;
    runtime->replied = false;
    runtime->problems.count = 0;
    runtime->out_of_memory = false;
    inb_fault fault = {0};
    inb_pb_reader reader = {bytes, 0, length, &fault};
    while (reader.at < reader.end) receive_one(runtime, &reader);
    inb_rebuild_run(runtime, length);
    inb_snapshots_update(runtime);
    inb_hierarchy_report_cycles(runtime);
    inb_runtime_report_warnings(runtime);
    if (runtime->out_of_memory) return INB_ERROR_MEMORY;
    const inb_dcl_problem *first = runtime->problems.items;
    return runtime->problems.count > 0 ? first->status : INB_OK;
}

inb_status inb_dcl_place(inb_dcl_runtime *runtime, uint32_t entity, const inb_pose *pose,
                         inb_error *error) {
    if (!runtime) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    if (entity == 0 || entity >= FIRST_SCENE_ENTITY) {
        return inb_fail(error, INB_ERROR_VALUE, "entity", "the host's entities are 1 to 511");
    }
    inb_entity *found = inb_entity_find_or_create(runtime, entity);
    if (!found) return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    uint8_t data[INB_DCL_TRANSFORM_BYTES];
    inb_dcl_encode_transform(pose, 0, data);
    inb_fault fault = {0};
    update change = {.message = {pose ? INB_DCL_PUT : INB_DCL_DELETE_COMPONENT, entity,
                                 INB_DCL_TRANSFORM, found->transform_timestamp + 1, data,
                                 pose ? sizeof data : 0},
                     .data = inb_pb_open(data, sizeof data, &fault),
                     .is_put = pose != NULL};
    if (pose) read_data(&change);
    if (fault.status != INB_OK) return inb_fault_report(&fault, error);
    if (!apply(runtime, &change)) return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    found->placed_by_host = found->placement_unsent = true;
    inb_entity_enqueue(runtime, found, INB_QUEUE_FLUSH);
    return inb_snapshot_record(runtime, found) ? INB_OK
                                               : inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
}

const inb_dcl_problem *inb_dcl_problems(const inb_dcl_runtime *runtime, uint32_t *count) {
    if (count) *count = runtime ? (uint32_t)runtime->problems.count : 0;
    return runtime ? runtime->problems.items : NULL;
}
