#include "clip/kinds.h"

#include "clip/keyframes/keyframes.h"
#include "clip/springs/spring.h"
#include "clip/tweens/track.h"

inb_shape inb_shape_of(const inb_clip *clip, inb_channel channel) {
    if (inb_clip_is_tween(clip)) return inb_tween_track_of(clip, channel)->shape;
    if (inb_clip_is_spring(clip)) return inb_spring_shape(clip);
    return channel == INB_CHANNEL_VALUE ? inb_keyframes_shape(clip) : (inb_shape){.width = 4};
}

void inb_locate(const inb_channel_run *run, const inb_playhead *playhead, inb_segment *segment) {
    memset(segment, 0, offsetof(inb_segment, terms));
    segment->validity = playhead->validity;
    if (inb_clip_is_tween(run->clip)) {
        run->clip->details->tracks->functions->locate(run, playhead, segment);
    } else if (inb_clip_is_spring(run->clip)) {
        inb_spring_locate(run, playhead, segment);
    } else {
        inb_keyframes_locate(run, playhead, segment);
    }
}
