#include <arpa/inet.h>
#include <fnmatch.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <random>
#include <thread>

#include "base/json.h"
#include "base/text.h"
#include "reports/query/glob.h"
#include "service/guard.h"
#include "service/server.h"

namespace unhash {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string random_text(std::mt19937& random, const std::vector<std::string>& pieces) {
  std::string text;
  for (auto count = random() % 7; count > 0; --count) text += pieces[random() % pieces.size()];
  return text;
}

TEST(Glob, AgreesWithFnmatch) {
  std::mt19937 random(1);
  int matches = 0;
  for (int i = 0; i < 20000; ++i) {
    const std::string pattern =
        random_text(random, {"a", "B", "*", "*", "?", "[ab]", "[!a]", "[a-c]", "[]a]", "[[]"});
    const std::string name = random_text(random, {"a", "A", "b", "c", "]", "[", "a/"});
    const bool expected = fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
    ASSERT_EQ(Glob(pattern).matches(name), expected) << pattern << " on " << name;
    ASSERT_TRUE(Glob(Glob::quote(pattern)).matches(pattern)) << pattern;
    matches += expected ? 1 : 0;
  }
  EXPECT_GT(matches, 1000);
}

TEST(Glob, IgnoresTheKindOfSlashAndALeadingOne) {
  EXPECT_TRUE(Glob("units/*").matches("Units\\orc.mdx"));
  EXPECT_TRUE(Glob("chr\\*").matches("/chr/c0000.hks"));
  EXPECT_TRUE(Glob("/chr/*").matches("chr/c0000.hks"));
  EXPECT_TRUE(Glob("*/chr/*").matches("/chr/c0000.hks"));
}

TEST(Json, KeepsEveryByteOfAName) {
  EXPECT_EQ(Json("a\"\\\n\x7f\xc2\x9b\xc3\xa9").text(), R"("a\"\\\n\u007f\u009b\u00e9")");
  EXPECT_EQ(Json::array(std::array{0.995, 2e6}).text() + Json("é").text(), R"([0.995,2000000]"é")");
  EXPECT_EQ(Json("caf\xe9").text(), R"("$HEX[636166e9]")");
  EXPECT_EQ(from_hex_notation("$HEX[636166e9]"), "caf\xe9");
  const std::string lookalike = Json("$HEX[41]").text();
  EXPECT_EQ(from_hex_notation(lookalike.substr(1, lookalike.size() - 2)), "$HEX[41]");
  EXPECT_EQ(from_hex_notation("$HEX[4g]"), "$HEX[4g]");
}

TEST(Guard, AnyAddressButLoopbackNeedsTheTokenToRead) {
  const HttpRequest bare;
  const HttpRequest bearing = {.authorization = "bearer secret"};
  EXPECT_NO_THROW(Guard{"secret"}.check_token(bare, false));
  for (const Guard& guard : {Guard{"secret", false}, Guard{"secret", true, {"box.example"}}}) {
    EXPECT_THROW(guard.check_token(bare, false), HttpError);
    EXPECT_NO_THROW(guard.check_token(bearing, false));
  }
}

TEST(Guard, AnswersOnlyToItsOwnNames) {
  const Guard local = {"secret"};
  const Guard open = {"secret", false, {"Box.example"}};
  for (const char* host : {"localhost", "127.0.0.1:80", "[::1]", "[::1]:80"}) {
    EXPECT_NO_THROW(local.check_source({.host = host})) << host;
  }
  for (const char* host : {"192.0.2.7:80", "box.example:80"}) {
    EXPECT_THROW(local.check_source({.host = host}), HttpError) << host;
    EXPECT_NO_THROW(open.check_source({.host = host})) << host;
  }
  for (const char* host : {"", "127.0.0.1.example", "localhost.example", "localhost:80.example"}) {
    EXPECT_THROW(open.check_source({.host = host}), HttpError) << host;
  }
}

class Client {
 public:
  Client(const HttpServer& server, std::string_view request)
      : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const int port = std::stoi(server.url().substr(server.url().rfind(':') + 1));
    const sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    EXPECT_EQ(write(socket_, request.data(), request.size()), std::ssize(request));
  }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() { close(socket_); }

  // All that the server sends before it closes the connection.
  std::string answer() const {
    std::string text;
    for (char c = 0; read(socket_, &c, 1) == 1;) text += c;
    return text;
  }

 private:
  int socket_;
};

class RunningServer : public HttpServer {
 public:
  explicit RunningServer(const HttpLimits& limits)
      : HttpServer("127.0.0.1", 0, limits), thread_([this] {
          run({[](const HttpRequest& request) { return json_response(request.body); }}, stop_);
        }) {}
  ~RunningServer() { stop_.cancel(); }

 private:
  Cancellation stop_;
  std::jthread thread_;
};

TEST(HttpServer, SpeaksHttp) {
  const RunningServer server({});
  const std::string answers =
      Client(server,
             "HEAD / HTTP/1.1\r\n\r\n"
             "POST / HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n"
             "Connection: close\r\n\r\n2\r\nhi\r\n0\r\n\r\n")
          .answer();
  EXPECT_THAT(answers, HasSubstr("Content-Length: 3\r\n\r\nHTTP/1.1 100 Continue"));
  EXPECT_THAT(answers, testing::EndsWith("\"hi\"\n"));
  EXPECT_THAT(Client(server, "hello\r\n\r\n").answer(), StartsWith("HTTP/1.1 400"));
}

TEST(HttpServer, CutsOffASlowClient) {
  const RunningServer server({.time = std::chrono::milliseconds(50)});
  EXPECT_EQ(Client(server, "GET / HTTP/1.1\r\nHost:").answer(), "");
  EXPECT_EQ(Client(server, "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nshort").answer(), "");
}

TEST(HttpServer, TurnsAwayConnectionsPastItsLimitUntilOneEnds) {
  const RunningServer server({.connections = 2});
  const Client first(server, "");
  auto second = std::make_unique<Client>(server, "");
  EXPECT_THAT(Client(server, "").answer(), StartsWith("HTTP/1.1 503"));
  second.reset();
  std::string answer;
  for (int tries = 0; tries < 500 && !answer.starts_with("HTTP/1.1 200"); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    answer = Client(server, "GET / HTTP/1.0\r\n\r\n").answer();
  }
  EXPECT_THAT(answer, StartsWith("HTTP/1.1 200"));
}

}  // namespace
}  // namespace unhash
