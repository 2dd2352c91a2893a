// Two threads make their first allocation at the same moment.

#include <atomic>
#include <cstdlib>
#include <thread>

int main() {
    std::atomic<int> ready = 0;
    const auto allocate = [&] {
        for (++ready; ready < 2;) continue;
        void* volatile block = std::malloc(1);
        std::free(block);
    };
    const std::jthread first(allocate), second(allocate);
}
