# UNTESTED: Homebrew has never run this. The repository is its own tap; see docs/installing.md.
class Hf2q < Formula
  desc "Convert Hugging Face checkpoints to GGUF, and serve them"
  license "Apache-2.0"
  head "file://#{File.expand_path("..", __dir__)}", using: :git, branch: "main"

  depends_on "boost" => :build
  depends_on "cli11" => :build
  depends_on "cmake" => :build
  depends_on "eigen" => :build
  depends_on "esbuild" => :build
  depends_on "ninja" => :build
  depends_on "nlohmann-json" => :build
  depends_on "node" => :build
  depends_on "pkgconf" => :build
  depends_on "vulkan-headers" => :build
  depends_on "fmt"
  depends_on "giflib"
  depends_on "jpeg-turbo"
  depends_on "libedit"
  depends_on "libpng"
  depends_on "openssl@3"
  depends_on "pcre2"
  depends_on "prometheus-cpp"
  depends_on "spdlog"
  depends_on "tomlplusplus"
  depends_on "utf8proc"
  depends_on "webp"
  depends_on "xxhash"

  uses_from_macos "curl"

  def install
    system "npm", "install", "--prefix", "build-npm", "--ignore-scripts", "markdown-it@14.1.1"
    system "cmake", "-S", ".", "-B", "build", "-G", "Ninja", "-DHF2Q_TESTS=OFF", *std_cmake_args
    system "cmake", "--build", "build"
    system "cmake", "--install", "build"
  end

  test do
    system bin/"hf2q", "--state-root", testpath, "setup", "--accept-defaults"
    assert_match "[serve]", (testpath/"config.toml").read
  end
end
