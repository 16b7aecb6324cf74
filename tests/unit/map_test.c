// RUN: %unit
#include "base/map.h"
#include "base/random.h"

static void test_agrees_with_glib(void)
{
    static char keys[500];
    g_auto(scoped_arena) arena = {0};
    g_autoptr(GHashTable) expected = g_hash_table_new(NULL, NULL);
    struct map map = {.arena = &arena};
    struct random random = {1};
    for (int step = 0; step < 100000; step++) {
        char *key = &keys[random_below(&random, sizeof keys)],
             *other = &keys[random_below(&random, sizeof keys)];
        if (random_one_in(&random, 5000)) {
            map_clear(&map);
            g_hash_table_remove_all(expected);
        } else if (random_one_in(&random, 2)) {
            map_put(&map, key, other);
            g_hash_table_insert(expected, key, other);
        } else {
            map_remove(&map, key);
            g_hash_table_remove(expected, key);
        }
        g_assert_true(map_get(&map, other) == g_hash_table_lookup(expected, other));
        g_assert_cmpuint(map.count, ==, g_hash_table_size(expected));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/map/agrees-with-glib", test_agrees_with_glib);
    return g_test_run();
}
