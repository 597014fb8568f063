/* inbetween clips: what a model has to play, and what can be sampled in it. */
#include <jansson.h>
#include <stdlib.h>

#include "commands.h"
#include "model/names.h"
#include "model/open.h"

#define DEEPEST_INDENT 32

static const char *const properties[] = {"translation", "rotation", "scale", "weights"};
static const char *const curves[] = {"LINEAR", "STEP", "CUBICSPLINE"};

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

static void print_label(uint32_t index, int indent, const char *name) {
    printf("%5u %*s", index, indent, "");
    if (*name) model_print_name(name, stdout);
    if (!*name) fputs("(no name)", stdout);
}

static void print_clip(const inb_gltf_info *info, uint32_t index) {
    const inb_gltf_clip *clip = &info->clips[index];
    print_label(index, 0, clip->name);
    printf(": %.7g ms, %u channel%s\n", clip->duration, clip->channel_count,
           plural(clip->channel_count));
}

static void print_channels(const inb_gltf_info *info, const inb_gltf_clip *clip) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const inb_gltf_channel *channel = &clip->channels[i];
        print_label(channel->node, 0, info->nodes[channel->node].name);
        printf(": %s, %s, %u key%s\n", properties[channel->property], curves[channel->curve],
               channel->key_count, plural(channel->key_count));
    }
}

static void print_node(const inb_gltf_node *node, uint32_t index, int depth) {
    print_label(index, 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), node->name);
    if (node->mesh != INB_GLTF_NONE) fputs(node->skin < 0 ? ": mesh" : ": skinned mesh", stdout);
    if (node->weight_count) printf(", %u morph%s", node->weight_count, plural(node->weight_count));
    putchar('\n');
}

/* With no recursion, since a chain may be as long as the limit on nodes. */
static void print_tree(const inb_gltf_info *info) {
    const int32_t *parents = inb_skeleton_describe(info->skeleton).parents;
    struct links {
        int32_t child, next;
    } *links = cli_allocate(NULL, info->node_count, sizeof *links);
    int32_t node = INB_NO_NODE;
    for (uint32_t i = 0; i < info->node_count; i++) links[i].child = INB_NO_NODE;
    for (uint32_t i = info->node_count; i-- > 0;) {
        int32_t *first = parents[i] == INB_NO_NODE ? &node : &links[parents[i]].child;
        links[i].next = *first;
        *first = (int32_t)i;
    }
    for (int depth = 0; node != INB_NO_NODE;) {
        print_node(&info->nodes[node], (uint32_t)node, depth);
        if (links[node].child != INB_NO_NODE) {
            node = links[node].child;
            depth++;
            continue;
        }
        for (; depth > 0 && links[node].next == INB_NO_NODE; depth--) node = parents[node];
        node = links[node].next;
    }
    free(links);
}

static void print_humanoid(const inb_gltf_info *info) {
    inb_humanoid humanoid;
    inb_error error;
    if (inb_humanoid_find(info->humanoid, &humanoid, &error) != INB_OK) {
        const bool has_limbs = error.status == INB_ERROR_VALUE &&
                               (humanoid.nodes[INB_ROLE_LEFT_UPPER_ARM] != INB_NO_NODE ||
                                humanoid.nodes[INB_ROLE_LEFT_UPPER_LEG] != INB_NO_NODE);
        if (has_limbs) printf("Not a humanoid: %s\n", error.message);
        return;
    }
    puts("Humanoid bones, by node");
    for (inb_role role = 0; role < INB_ROLE_COUNT; role++) {
        const int32_t node = humanoid.nodes[role];
        if (node == INB_NO_NODE) continue;
        print_label((uint32_t)node, 0, info->nodes[node].name);
        printf(": %s\n", inb_role_name(role));
    }
}

/* The node of each role, or NULL for a model that is not a humanoid. */
static json_t *humanoid_as_json(const inb_gltf_info *info) {
    inb_humanoid humanoid;
    if (inb_humanoid_find(info->humanoid, &humanoid, NULL) != INB_OK) return NULL;
    json_t *roles = json_object();
    for (inb_role role = 0; role < INB_ROLE_COUNT; role++)
        if (humanoid.nodes[role] != INB_NO_NODE)
            json_object_set_new(roles, inb_role_name(role), json_integer(humanoid.nodes[role]));
    return roles;
}

static json_t *clip_as_json(const inb_gltf_clip *clip) {
    json_t *channels = json_array();
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const inb_gltf_channel *channel = &clip->channels[i];
        json_array_append_new(channels,
                              json_pack("{si ss ss si}", "node", (int)channel->node, "path",
                                        properties[channel->property], "interpolation",
                                        curves[channel->curve], "keys", (int)channel->key_count));
    }
    return json_pack("{ss sf so}", "name", clip->name, "duration", clip->duration, "channels",
                     channels);
}

static json_t *model_as_json(const inb_gltf_info *info) {
    const int32_t *parents = inb_skeleton_describe(info->skeleton).parents;
    json_t *clips = json_array();
    json_t *nodes = json_array();
    for (uint32_t i = 0; i < info->clip_count; i++) {
        json_array_append_new(clips, clip_as_json(&info->clips[i]));
    }
    for (uint32_t i = 0; i < info->node_count; i++) {
        json_t *parent = parents[i] == INB_NO_NODE ? json_null() : json_integer(parents[i]);
        json_array_append_new(nodes, json_pack("{ss so si}", "name", info->nodes[i].name, "parent",
                                               parent, "morphs", (int)info->nodes[i].weight_count));
    }
    return json_pack("{so so so*}", "clips", clips, "nodes", nodes, "humanoid",
                     humanoid_as_json(info));
}

static int print_json(json_t *tree) {
    if (!tree) return cli_fail("out of memory");
    json_dumpf(tree, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    putchar('\n');
    json_decref(tree);
    return CLI_OK;
}

static int print_model(const cli_arguments *arguments, const char *file,
                       const inb_gltf_info *info) {
    const char *wanted = cli_value(arguments, "clip");
    uint32_t clip = 0;
    if (wanted && !model_choose(model_clip_names(file, info), wanted, &clip)) return CLI_BAD_INPUT;
    if (cli_value(arguments, "json")) {
        return print_json(wanted ? clip_as_json(&info->clips[clip]) : model_as_json(info));
    }
    if (wanted) {
        puts("Clip");
        print_clip(info, clip);
        puts("Channels, by node");
        print_channels(info, &info->clips[clip]);
        return CLI_OK;
    }
    puts(info->clip_count ? "Clips" : "No clips");
    for (uint32_t i = 0; i < info->clip_count; i++) print_clip(info, i);
    puts(info->node_count ? "Nodes" : "No nodes");
    print_tree(info);
    print_humanoid(info);
    return CLI_OK;
}

static int run(const cli_arguments *arguments) {
    if (arguments->operand_count != 1) return cli_misuse(arguments, "give one MODEL");
    const char *file = NULL;
    inb_gltf *model = model_open(arguments->operands[0], &file);
    int status = model ? print_model(arguments, file, inb_gltf_describe(model)) : CLI_BAD_INPUT;
    inb_gltf_destroy(model);
    return status;
}

const cli_command clips_command = {
    .name = "clips",
    .summary = "List a glTF model's clips, nodes and humanoid bones",
    .usage = "MODEL [--clip NAME] [--json]",
    .description =
        "MODEL is a .glb or a .gltf, or - for standard input. Each clip and node is shown\n"
        "with its number, which sample and plot take as well as its name. For example:\n\n"
        "  inbetween clips fox.glb --clip Walk\n",
    .options = {{"clip", 0, "NAME", "List what this clip moves, by name or number"},
                {"json", 0, NULL, "Print JSON, with every channel"}},
    .run = run,
};
