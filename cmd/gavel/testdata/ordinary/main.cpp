#include <chrono>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <locale>
#include <random>
#include <thread>
#include <vector>

static int depth(int n) {
    volatile char frame[32] = {1};
    return n == 0 ? 0 : depth(n - 1) + frame[0];
}

static int unused[100000000];

static bool holdsText(const std::filesystem::path &path) {
    int n = 0;
    std::ofstream(path) << 42;
    std::ifstream(path) >> n;
    return n == 42;
}

static bool works(const std::string &wanted) {
    namespace fs = std::filesystem;
    if (wanted == "try temporary file") {
        fs::path path = fs::temp_directory_path() / std::to_string(std::random_device()());
        return holdsText(path) && fs::remove(path);
    }
    if (wanted == "try working folder") return fs::create_directories("d/e") && holdsText("d/e/a") && fs::remove_all("d") == 3;
    if (wanted == "try copying a file") return holdsText("a") && fs::copy_file("a", "b") && fs::file_size("b") == 2;
    if (wanted == "try shortening a file") return holdsText("a") && (fs::resize_file("a", 1), fs::file_size("a") == 1);
    if (wanted == "try threads") return std::async(std::launch::async, depth, 1000).get() == 1000;
    if (wanted == "try deep recursion") return depth(1000000) == 1000000;
    if (wanted == "try deep recursion in a thread") return std::async(std::launch::async, depth, 1000000).get() == 1000000;
    if (wanted == "try locale") return !std::locale("").name().empty();
    if (wanted == "try processor count") return std::thread::hardware_concurrency() > 0;
    if (wanted == "try random numbers") return std::random_device()() != std::random_device()() + 0.5;
    if (wanted == "try /dev/stdin") return std::ifstream("/dev/stdin").good();
    if (wanted == "try large unused array") return ++unused[wanted.size()] == 1;
    if (wanted == "try timer") {
        auto start = std::chrono::steady_clock::now();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        return std::chrono::steady_clock::now() > start;
    }
    if (wanted == "try debug output") {
        for (int i = 0; i < 20000; i++) std::cerr << "debug " << i << '\n';
        return true;
    }
    if (wanted == "try large output") {
        for (int i = 0; i < 300000; i++) std::cout << "1234567\n";
        std::cout.flush();
        std::_Exit(0);
    }
    return false;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::string wanted;
    std::getline(std::cin, wanted);
    if (works(wanted)) std::cout << "ok\n";
}
