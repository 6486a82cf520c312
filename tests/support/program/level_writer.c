#include "level_writer.h"

LevelWriter begin_level(double yaw_degrees, TreadVec3 origin) {
    write_text("level.obj", "");
    LevelWriter writer = {fopen("level.obj", "w"),
                          .pose = {origin, rotation_about(xyz(0, 1, 0), yaw_degrees)}};
    assert_that(writer.file != NULL);
    write_box(&writer, "spawn", square_at(0, 0, 0.2), 0, 0.2);
    return writer;
}

void end_level(LevelWriter *writer) { assert_that(fclose(writer->file) == 0); }

TreadVec3 level_point(const LevelWriter *writer, TreadVec3 point) {
    return tread_add(writer->pose.position, tread_rotate(writer->pose.rotation, point));
}

void write_box(LevelWriter *writer, const char *name, Rect rect, double bottom, double top) {
    fprintf(writer->file, "o %s\n", name);
    for (unsigned i = 0; i < 8; i++) {
        const TreadVec3 p =
            level_point(writer, xyz(i & 1U ? rect.east : rect.west, i & 2U ? top : bottom,
                                    i & 4U ? rect.south : rect.north));
        fprintf(writer->file, "v %.5f %.5f %.5f\n", p.x, p.y, p.z);
    }
    fputs("f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 "
          "-3\n",
          writer->file);
}

void add_cut(LevelWriter *writer, Rect cut) {
    assert_that(writer->cut_count < MAX_CUTS);
    writer->cuts[writer->cut_count++] = cut;
}

/* Each cut splits every rectangle that it overlaps into at most four. */
void write_slab(LevelWriter *writer, Rect rect, double bottom, double top) {
    Rect rects[256] = {rect};
    size_t count = 1;
    for (const Rect *cut = writer->cuts; cut < writer->cuts + writer->cut_count; cut++) {
        for (size_t i = count; i-- > 0;) {
            const Rect p = rects[i];
            const Rect in = {fmax(p.west, cut->west), fmax(p.north, cut->north),
                             fmin(p.east, cut->east), fmin(p.south, cut->south)};
            if (in.west < in.east && in.north < in.south) {
                assert_that(count + 3 <= COUNT_OF(rects));
                rects[i] = (Rect){p.west, p.north, p.east, in.north};
                rects[count++] = (Rect){p.west, in.south, p.east, p.south};
                rects[count++] = (Rect){p.west, in.north, in.west, in.south};
                rects[count++] = (Rect){in.east, in.north, p.east, in.south};
            }
        }
    }
    for (const Rect *p = rects; p < rects + count; p++) {
        if (p->west < p->east && p->north < p->south) {
            write_box(writer, "slab", *p, bottom, top);
        }
    }
    writer->cut_count = 0;
}

static Rect grown(Rect rect, double by) {
    return (Rect){rect.west - by, rect.north - by, rect.east + by, rect.south + by};
}

void write_walls(LevelWriter *writer, Rect rect, double bottom, double top) {
    add_cut(writer, grown(rect, -WALL_THICKNESS));
    write_slab(writer, rect, bottom, top);
}

void write_room(LevelWriter *writer, Rect rect, double height) {
    write_slab(writer, rect, -0.2, 0);
    write_walls(writer, rect, 0, height);
}

void write_pit(LevelWriter *writer, Rect rect, double depth) {
    LevelWriter lining = {writer->file, .pose = writer->pose};
    write_box(&lining, "pit", grown(rect, WALL_THICKNESS), -depth - 0.2, -depth);
    write_walls(&lining, grown(rect, WALL_THICKNESS), -depth, 0);
    add_cut(writer, rect);
}
