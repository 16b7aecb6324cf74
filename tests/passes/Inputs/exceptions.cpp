// Destructors that run while unwinding, nested handlers, rethrowing, virtual calls and templates.
#include <cstdio>

namespace
{

int alive;

struct Guard {
    int weight;
    explicit Guard(int weight) : weight(weight)
    {
        alive += weight;
    }
    ~Guard()
    {
        alive -= weight;
    }
};

struct Failure {
    int code;
};

struct Step {
    virtual ~Step() = default;
    virtual int apply(int value) const = 0;
};

template <int Limit> struct Bounded : Step {
    int apply(int value) const override
    {
        Guard guard(Limit);
        if (value > Limit)
            throw Failure{value};
        if (value == Limit)
            throw 'x';
        return value + 1;
    }
};

int run(const Step &step, int rounds)
{
    int total = 0;
    for (int i = 0; i < rounds; i++) {
        Guard outer(i);
        try {
            Guard inner(100);
            total += step.apply(i);
        } catch (const Failure &failure) {
            total += alive;
            if (failure.code % 4 == 0)
                throw;
        } catch (char) {
            total *= 2;
        }
    }
    return total;
}

} // namespace

int main(int argc, char **)
{
    std::printf("%d\n", run(Bounded<4>(), 6 + argc)); // CHECK: 31
    try {
        run(Bounded<2>(), 9);
    } catch (const Failure &failure) {
        std::printf("%d %d\n", failure.code, alive); // CHECK: 4 0
    }
    return 0;
}
