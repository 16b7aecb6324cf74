#include "fuzzers/coverage/case_observer.h"

static bool before_pass(void *context, const char *pass, LLVMValueRef function)
{
    struct case_observer *observer = context;
    if (*pass) /* another libLLVM does not tell its passes apart */
        pass_counts_mark(observer->pass_counts, pass, false, &observer->marks);
    if (!observer->coverage)
        return true;
    if (!observer->has_started) {
        observer->has_started = true;
        observer->first_new = coverage_count_new(observer->coverage);
        for (uint32_t i = 0; i < observer->watched_count; i++)
            coverage_watch(observer->coverage, observer->watched[i]);
    }
    const struct pass_observer *inner = coverage_observer(observer->coverage);
    return inner->before(inner->context, pass, function);
}

static void after_pass(void *context, const char *pass)
{
    struct case_observer *observer = context;
    if (!observer->coverage)
        return;
    const struct pass_observer *inner = coverage_observer(observer->coverage);
    inner->after(inner->context, pass);
    observer->new_count = coverage_count_new(observer->coverage) - observer->first_new;
    observer->reached_watched =
        observer->watched_count && coverage_reached_again(observer->coverage, observer->watched[0]);
}

static void on_change(void *context, const char *pass)
{
    struct case_observer *observer = context;
    pass_counts_mark(observer->pass_counts, pass, true, &observer->marks);
}

const struct pass_observer *case_observer_callbacks(struct case_observer *observer)
{
    observer->callbacks = (struct pass_observer){
        .before = before_pass, .after = after_pass, .context = observer, .reported_change = on_change};
    return &observer->callbacks;
}
