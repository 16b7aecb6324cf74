#include "crashes/report/chart.h"

#include <math.h>
#include <stdbool.h>

enum { WIDTH = 520, HEIGHT = 200, LEFT = 56, RIGHT = 20, TOP = 10, BOTTOM = 26, MAX_INTERVALS = 120 };

struct axes {
    double seconds, top;
};

static const struct progress_point *point_at(const GArray *history, unsigned index)
{
    static const struct progress_point start;
    return index ? &g_array_index(history, struct progress_point, index - 1) : &start;
}

/* 1, 2 or 5 times a power of ten, such that at most five steps cover `range`. */
static double step_for(double range)
{
    double power = pow(10, floor(log10(range / 5)));
    return power * (range <= 5 * power ? 1 : range <= 10 * power ? 2 : range <= 25 * power ? 5 : 10);
}

static double x_of(const struct axes *axes, double seconds)
{
    return LEFT + (WIDTH - LEFT - RIGHT) * seconds / axes->seconds;
}

static double y_of(const struct axes *axes, double value)
{
    return HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * value / axes->top;
}

static struct axes begin_chart(GString *page, const char *title, const char *legend, const GArray *history,
                               double highest)
{
    double step = MAX(step_for(MAX(highest, 1)), 1);
    struct axes axes = {MAX(point_at(history, history->len)->seconds, 1e-3),
                        step * MAX(ceil(highest / step), 1)};
    g_string_append_printf(
        page, "<figure><figcaption>%s%s</figcaption><svg viewBox='0 0 %d %d' role='img' aria-label='%s'>",
        title, legend, WIDTH, HEIGHT, title);
    for (int i = 0; i * step <= axes.top; i++)
        g_string_append_printf(
            page, "<path class='grid' d='M%d %.1fH%d'/><text x='%d' y='%.1f' text-anchor='end'>%.0f</text>",
            LEFT, y_of(&axes, i * step), WIDTH - RIGHT, LEFT - 6, y_of(&axes, i * step) + 4, i * step);
    double unit = axes.seconds > 3 * 3600 ? 3600 : axes.seconds > 180 ? 60 : 1;
    step = step_for(axes.seconds / unit);
    for (int i = 0; i * step * unit <= axes.seconds; i++)
        g_string_append_printf(page, "<text x='%.1f' y='%d' text-anchor='middle'>%g %s</text>",
                               x_of(&axes, i * step * unit), HEIGHT - 6, i * step,
                               unit == 1    ? "s"
                               : unit == 60 ? "min"
                                            : "h");
    return axes;
}

/* A long history is drawn in fewer, longer intervals. Returns the end of the one that begins at `first`. */
static unsigned interval_end(const GArray *history, unsigned first)
{
    double shortest = point_at(history, history->len)->seconds / MAX_INTERVALS;
    unsigned end = first + 1;
    while (end < history->len &&
           (point_at(history, end)->seconds - point_at(history, first)->seconds < shortest ||
            point_at(history, history->len)->seconds - point_at(history, end)->seconds < shortest))
        end++;
    return end;
}

static double rate(const GArray *history, unsigned first, unsigned end, size_t field)
{
    const struct progress_point *from = point_at(history, first), *to = point_at(history, end);
    double growth = G_STRUCT_MEMBER(double, to, field) - G_STRUCT_MEMBER(double, from, field);
    return to->seconds > from->seconds ? MAX(growth, 0) / (to->seconds - from->seconds) : 0;
}

void chart_append_rates(GString *page, const GArray *history)
{
    static const struct {
        const char *name;
        size_t field;
    } series[] = {{"cases", offsetof(struct progress_point, cases)},
                  {"changed", offsetof(struct progress_point, changed)},
                  {"checked", offsetof(struct progress_point, checked)}};
    g_autoptr(GString) legend = g_string_new(NULL);
    double highest = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(series); i++) {
        g_string_append_printf(legend, " <span class='key %s'>%s</span>", series[i].name, series[i].name);
        for (unsigned first = 0, end; first < history->len; first = end)
            highest =
                fmax(highest, rate(history, first, end = interval_end(history, first), series[i].field));
    }
    struct axes axes = begin_chart(page, "Per second", legend->str, history, highest);
    for (size_t i = 0; i < G_N_ELEMENTS(series); i++) {
        g_string_append_printf(page, "<path class='line %s' d='", series[i].name);
        for (unsigned first = 0, end; first < history->len; first = end) {
            end = interval_end(history, first);
            g_string_append_printf(page, "%c%.1f %.1fH%.1f", first ? 'L' : 'M',
                                   x_of(&axes, point_at(history, first)->seconds),
                                   y_of(&axes, rate(history, first, end, series[i].field)),
                                   x_of(&axes, point_at(history, end)->seconds));
        }
        g_string_append(page, "'/>");
    }
    g_string_append(page, "</svg></figure>\n");
}

void chart_append_findings(GString *page, const GArray *history)
{
    double highest = 0;
    for (unsigned i = 1; i <= history->len; i++)
        highest = fmax(highest, point_at(history, i)->findings);
    struct axes axes = begin_chart(page, "Findings", "", history, highest);
    g_string_append_printf(page, "<path class='line found' d='M%d %.1f", LEFT, y_of(&axes, 0));
    for (unsigned i = 1; i <= history->len; i++)
        if (i == history->len || point_at(history, i)->findings != point_at(history, i - 1)->findings)
            g_string_append_printf(page, "H%.1fV%.1f", x_of(&axes, point_at(history, i)->seconds),
                                   y_of(&axes, point_at(history, i)->findings));
    g_string_append(page, "'/></svg></figure>\n");
}
