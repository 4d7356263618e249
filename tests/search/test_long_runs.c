/* Checkpoints, shards, progress and tracing, for a problem that has no code for any of them. */
#include "harness/program.h"
#include "harness/scratch.h"
#include "harness/test.h"
#include "search/tree.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const tree bushy = {.seed = 8, .height = 9, .width = 5, .rarity = 7};

static bt_result run(const tree *shape, bt_search search) {
    bt_result result;
    bt_run(&tree_problem, shape, &search, &result);
    return result;
}

static void expect_failure(const tree *shape, bt_search search, const char *fragment) {
    const bt_result result = run(shape, search);
    assert_int_equal(result.status, BT_FAILED);
    assert_contains(result.error.message, fragment);
}

/* Runs in stretches, each with another number of threads. `found` gets the last one's output. */
static bt_result run_in_stretches(const tree *shape, bt_goal goal, collection *found) {
    scratch_reset();
    uint64_t seed = shape->seed;
    for (unsigned stretch = 1;; stretch++) {
        collection_free(found);
        const bt_result result =
            run(shape, (bt_search){.goal = goal,
                                   .threads = 1 + stretch % 4,
                                   .node_limit = 1 + bt_random_below(&seed, 600 * stretch),
                                   .checkpoint = scratch_path("saved"),
                                   .output = collect_into(found)});
        if (result.status != BT_OUT_OF_NODES)
            return result;
    }
}

TEST(a_search_resumed_many_times_ends_on_the_same_answer) {
    for (uint64_t sample = 0; sample < 8; sample++) {
        tree shape = tree_sample(sample);
        collection all = tree_solutions(&shape);
        collection best = tree_best(&all, 1);
        collection found = {0};
        const bt_result result = run_in_stretches(&shape, BT_COUNT, &found);
        assert_int_equal(result.status, BT_COMPLETE);
        assert_int_equal(result.count, all.count);

        shape.kernel_depth = 0;
        assert_int_equal(run_in_stretches(&shape, BT_BEST, &found).status, BT_COMPLETE);
        assert_same_collection(&found, &best);
        collection_free(&found);
        collection_free(&best);
        collection_free(&all);
    }
}

TEST(another_version_of_the_tree_keeps_the_best_and_starts_again) {
    bt_problem reshaped = tree_problem;
    reshaped.tree_version = 2;
    scratch_reset();
    for (bt_goal goal = BT_COUNT; goal <= BT_BEST; goal++) {
        const bt_result whole = run(&bushy, (bt_search){.goal = goal, .threads = 1});
        bt_search search = {.goal = goal,
                            .threads = 1,
                            .node_limit = whole.nodes / 2,
                            .checkpoint = scratch_path(goal == BT_BEST ? "best" : "count")};
        const bt_result half = run(&bushy, search);
        assert_int_equal(half.status, BT_OUT_OF_NODES);

        bt_result result;
        search.node_limit = 1;
        assert_int_equal(bt_run(&reshaped, &bushy, &search, &result), BT_OUT_OF_NODES);
        assert_true(result.value == half.value);
        assert_contains(read_whole_file(search.checkpoint), "\ntree 2\n");
        assert_int_equal(result.count, 1); /* the root, or the best */
        search.node_limit = 0;
        assert_int_equal(bt_run(&reshaped, &bushy, &search, &result), BT_COMPLETE);
        assert_true(result.value == whole.value && result.count == whole.count);
    }
}

static void run_shard(const tree *shape, bt_goal goal, unsigned shard, unsigned shards) {
    char name[32];
    require(snprintf(name, sizeof name, "%u-of-%u", shard, shards) > 0);
    const bt_search search = {
        .goal = goal, .shard = shard, .shards = shards, .checkpoint = scratch_path(name)};
    assert_int_equal(run(shape, search).status, BT_COMPLETE);
}

static bt_result run_merged(const tree *shape, bt_goal goal, unsigned shards, collection *found) {
    const char *directory = scratch_reset();
    for (unsigned shard = 1; shard <= shards; shard++)
        run_shard(shape, goal, shard, shards);
    return run(shape, (bt_search){.goal = goal, .merge = directory, .output = collect_into(found)});
}

TEST(shards_are_disjoint_and_complete) {
    static const unsigned shard_counts[] = {7, 2, 1, 3, 2, 7, 7, 3, 40};
    for (uint64_t sample = 0; sample < BT_LENGTH(shard_counts); sample++) {
        const unsigned shards = shard_counts[sample];
        tree shape = tree_sample(sample);
        collection all = tree_solutions(&shape);
        collection best = tree_best(&all, 1);
        collection found = {0};
        for (unsigned shard = 1; shard <= shards; shard++)
            run(&shape, (bt_search){.goal = BT_ALL,
                                    .shard = shard,
                                    .shards = shards,
                                    .output = collect_into(&found)});
        collection_sort(&found);
        collection_sort(&all);
        assert_same_collection(&found, &all);
        collection_free(&found);

        assert_int_equal(run_merged(&shape, BT_COUNT, shards, &found).count, all.count);
        shape.kernel_depth = 0;
        run_merged(&shape, BT_BEST, shards, &found);
        assert_same_collection(&found, &best);
        collection_free(&found);
        collection_free(&best);
        collection_free(&all);
    }
}

TEST(a_merge_names_every_fault) {
    const bt_search merge = {.goal = BT_COUNT, .merge = scratch_reset()};
    scratch_write("log", "not a checkpoint\n");
    expect_failure(&bushy, merge, "no shard");

    run_shard(&bushy, BT_COUNT, 1, 7);
    scratch_write("copy", read_whole_file(scratch_path("1-of-7")));
    run(&bushy, (bt_search){.goal = BT_COUNT,
                            .shard = 3,
                            .shards = 7,
                            .node_limit = 1,
                            .checkpoint = scratch_path("3-of-7")});
    run_shard(&bushy, BT_COUNT, 2, 9);
    run_shard(&(tree){.height = 1, .width = 2}, BT_COUNT, 4, 7);
    scratch_write("torn", "backtrack checkpoint 1\nprob");
    static const char *const faults[] = {
        "missing: shard 2, 4-7 of 7", "unfinished: shard 3 of 7",
        "doubled: shard 1 of 7",      "2-of-9 is foreign",
        "4-of-7 is foreign",          "torn: the checkpoint is damaged"};
    for (size_t i = 0; i < BT_LENGTH(faults); i++)
        expect_failure(&bushy, merge, faults[i]);
}

static bt_search saving(uint64_t node_limit) {
    return (bt_search){
        .goal = BT_COUNT, .node_limit = node_limit, .checkpoint = scratch_path("saved")};
}

static void expect_refused_untouched(const char *contents, const char *fragment) {
    scratch_write("saved", contents);
    expect_failure(&bushy, saving(0), fragment);
    assert_string_equal(read_whole_file(scratch_path("saved")), contents);
}

TEST(a_file_that_does_not_fit_is_refused_and_left_alone) {
    scratch_reset();
    run(&bushy, saving(100));
    char *good = strdup(read_whole_file(scratch_path("saved")));
    require(good);
    expect_failure(&(tree){.height = 1}, saving(0), "another problem");
    bt_search other_shard = saving(0);
    other_shard.shard = other_shard.shards = 2;
    expect_failure(&bushy, other_shard, "for shard 1/1, not 2/2");

    for (char *byte = good; *byte; byte++) {
        *byte ^= 1;
        expect_refused_untouched(good, "checkpoint");
        *byte ^= 1;
    }
    good[strlen(good) - 1] = '\0';
    expect_refused_untouched(good, "damaged");
    expect_refused_untouched("", "not a checkpoint");
    expect_refused_untouched("backtrack checkpoint 2\n", "later release");
    free(good);
}

TEST(a_failed_save_is_reported_and_the_last_one_survives) {
    scratch_reset();
    run(&bushy, saving(100));
    char *good = strdup(read_whole_file(scratch_path("saved")));
    struct rlimit usual;
    require(good && getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){40, usual.rlim_max}) == 0);
    const bt_result result = run(&bushy, saving(0));
    require(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    assert_int_equal(result.status, BT_FAILED);
    assert_contains(result.error.message, "cannot save");
    assert_string_equal(read_whole_file(scratch_path("saved")), good);
    assert_int_not_equal(access(scratch_path("saved.new"), F_OK), 0);
    free(good);
}

static bool run_rival(void *context) {
    *(bt_result *)context = run(&bushy, saving(0));
    return false;
}

TEST(two_runs_cannot_share_a_checkpoint) {
    scratch_reset();
    bt_result rival = {0};
    bt_search search = saving(0);
    search.output = (bt_output){.flush = run_rival, .context = &rival};
    run(&bushy, search);
    assert_contains(rival.error.message, "another run");
    assert_int_not_equal(access(scratch_path("saved.lock"), F_OK), 0);
}

/* A hundred root choices, each a kernel call that takes a while. */
static bt_choice choose_job(void *state, bt_choice first) {
    bool *chosen = state;
    if (*chosen || first >= 100)
        return BT_NO_CHOICE;
    *chosen = true;
    return first;
}

static void undo_job(void *state, bt_choice choice) {
    (void)choice;
    *(bool *)state = false;
}

static void do_job(void *state, bt_worker *worker) {
    (void)state;
    usleep(8000);
    if (bt_continue(worker, 100))
        bt_add_count(worker, 1);
}

static void keep_progress(void *context, const bt_progress *progress) {
    *(bt_progress *)context = *progress;
}

TEST(progress_is_the_share_of_the_tree_that_is_done) {
    const bt_problem jobs = {
        .choose = choose_job, .undo = undo_job, .kernel = do_job, .input_size = sizeof(bool)};
    bt_progress last = {0};
    const bt_search search = {.goal = BT_COUNT,
                              .threads = 1,
                              .observer = {.on_progress = keep_progress, .context = &last}};
    bt_result result;
    bt_run(&jobs, &(bool){false}, &search, &result);
    assert_int_equal(result.count, 100);
    assert_true(last.count > 0);
    assert_int_equal((int)(100 * last.share_done + 0.25), last.count);
}

typedef struct step_counts {
    size_t of_kind[BT_STEP_SOLUTION + 1];
    size_t depth;
} step_counts;

static bool count_step(void *context, bt_step step, const bt_choice *path, size_t depth) {
    step_counts *counts = context;
    counts->of_kind[step]++;
    counts->depth += step == BT_STEP_CHOOSE;
    assert_int_equal(depth, counts->depth);
    assert_true(depth == 0 || path[depth - 1] % 3 == 0);
    counts->depth -= step == BT_STEP_UNDO;
    return true;
}

TEST(a_trace_has_every_step) {
    step_counts counts = {0};
    const bt_result result =
        run(&bushy, (bt_search){.goal = BT_COUNT,
                                .threads = 4,
                                .observer = {.on_step = count_step, .context = &counts}});
    assert_true(result.count > 0);
    assert_int_equal(counts.of_kind[BT_STEP_SOLUTION], result.count);
    assert_int_equal(counts.of_kind[BT_STEP_PRUNE], result.prunes);
    assert_int_equal(counts.of_kind[BT_STEP_CHOOSE], counts.of_kind[BT_STEP_UNDO]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_resumed_many_times_ends_on_the_same_answer),
        cmocka_unit_test(another_version_of_the_tree_keeps_the_best_and_starts_again),
        cmocka_unit_test(shards_are_disjoint_and_complete),
        cmocka_unit_test(a_merge_names_every_fault),
        cmocka_unit_test(a_file_that_does_not_fit_is_refused_and_left_alone),
        cmocka_unit_test(a_failed_save_is_reported_and_the_last_one_survives),
        cmocka_unit_test(two_runs_cannot_share_a_checkpoint),
        cmocka_unit_test(progress_is_the_share_of_the_tree_that_is_done),
        cmocka_unit_test(a_trace_has_every_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
