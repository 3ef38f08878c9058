#include "actors/bridge/public_keys.h"

#include <fmt/core.h>
#include <google/protobuf/stubs/strutil.h>
#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/param_build.h>
#include <openssl/pem.h>

#include <array>
#include <boost/json/parse.hpp>

#include "actors/bridge/claims.h"
#include "actors/bridge/openssl.h"
#include "config/settings.h"
#include "config/text.h"

namespace odeon::bridge {
namespace {

namespace json = boost::json;
using config::Error;
using Number = Owned<BIGNUM, BN_free>;

constexpr std::string_view kRsa = "RS256";
constexpr std::string_view kElliptic = "ES256";
constexpr int kMinRsaBits = 2048;
constexpr size_t kCoordinateBytes = 32;
constexpr std::string_view kPrivate = "it holds a private key, and must hold only public ones";

Number number_of(std::string_view bytes) {
  return Number{BN_bin2bn(bytes_of(bytes), static_cast<int>(bytes.size()), nullptr)};
}

// A JWT has the two numbers side by side, and OpenSSL takes them in DER.
std::string elliptic_signature_in_der(std::string_view signature) {
  if (signature.size() != 2 * kCoordinateBytes) return {};
  const Owned<ECDSA_SIG, ECDSA_SIG_free> pair{ECDSA_SIG_new()};
  ECDSA_SIG_set0(pair.get(), number_of(signature.substr(0, kCoordinateBytes)).release(),
                 number_of(signature.substr(kCoordinateBytes)).release());
  std::string der(i2d_ECDSA_SIG(pair.get(), nullptr), '\0');
  auto* end = reinterpret_cast<unsigned char*>(der.data());
  i2d_ECDSA_SIG(pair.get(), &end);
  return der;
}

// Takes `made`, which is null if it could not be read.
PublicKey adopt(EVP_PKEY* made, std::string_view id = {}) {
  const std::shared_ptr<EVP_PKEY> key{made, EVP_PKEY_free};
  if (made == nullptr) throw Error{"a key in it is damaged"};
  if (EVP_PKEY_is_a(made, "RSA") == 1 && EVP_PKEY_get_bits(made) >= kMinRsaBits) {
    return {kRsa, std::string{id}, key};
  }
  std::array<char, 64> curve{};
  EVP_PKEY_get_group_name(made, curve.data(), curve.size(), nullptr);
  if (std::string_view{curve.data()} == SN_X9_62_prime256v1)
    return {kElliptic, std::string{id}, key};
  throw Error{fmt::format("a key in it is neither RSA of {} bits or more, nor P-256", kMinRsaBits)};
}

EVP_PKEY* key_of(const char* type, OSSL_PARAM_BLD* builder) {
  const Owned<OSSL_PARAM, OSSL_PARAM_free> parts{OSSL_PARAM_BLD_to_param(builder)};
  const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> maker{
      EVP_PKEY_CTX_new_from_name(nullptr, type, nullptr)};
  EVP_PKEY* key = nullptr;
  EVP_PKEY_fromdata_init(maker.get());
  EVP_PKEY_fromdata(maker.get(), &key, EVP_PKEY_PUBLIC_KEY, parts.get());
  return key;
}

std::optional<PublicKey> read_jwk(const json::value& jwk) {
  if (text_member(jwk, "d") || text_member(jwk, "k")) throw Error{std::string{kPrivate}};
  const auto type = text_member(jwk, "kty");
  const bool is_rsa = type == "RSA";
  const std::string_view algorithm = is_rsa ? kRsa : kElliptic;
  if ((!is_rsa && (type != "EC" || text_member(jwk, "crv") != "P-256")) ||
      text_member(jwk, "use").value_or("sig") != "sig" ||
      text_member(jwk, "alg").value_or(algorithm) != algorithm) {
    return std::nullopt;
  }
  const auto part = [&](std::string_view name) {
    const auto bytes = from_base64url(text_member(jwk, name).value_or(""));
    if (bytes && !bytes->empty()) return *bytes;
    throw Error{fmt::format("a key in it has no {} in base64url", name)};
  };
  const std::string_view id = text_member(jwk, "kid").value_or("");
  const Owned<OSSL_PARAM_BLD, OSSL_PARAM_BLD_free> builder{OSSL_PARAM_BLD_new()};
  if (is_rsa) {
    const Number modulus = number_of(part("n"));
    const Number exponent = number_of(part("e"));
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, modulus.get());
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, exponent.get());
    return adopt(key_of("RSA", builder.get()), id);
  }
  const std::string point = char{POINT_CONVERSION_UNCOMPRESSED} + part("x") + part("y");
  OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0);
  OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(),
                                   point.size());
  return adopt(key_of("EC", builder.get()), id);
}

std::vector<PublicKey> read_jwks(std::string_view text) {
  json::error_code error;
  const json::value whole = json::parse(text, error);
  if (error) throw Error{"its JSON cannot be read: " + error.message()};
  const json::value* listed = whole.get_object().if_contains("keys");
  const json::array alone(1, whole);
  std::vector<PublicKey> keys;
  for (const json::value& jwk : listed && listed->is_array() ? listed->get_array() : alone) {
    if (auto key = read_jwk(jwk)) keys.push_back(std::move(*key));
  }
  return keys;
}

EVP_PKEY* read_der(std::string_view label, const unsigned char* der, long size) {
  if (label == PEM_STRING_PUBLIC) return d2i_PUBKEY(nullptr, &der, size);
  if (label == PEM_STRING_RSA_PUBLIC) return d2i_PublicKey(EVP_PKEY_RSA, nullptr, &der, size);
  if (label.ends_with("PRIVATE KEY")) throw Error{std::string{kPrivate}};
  const Owned<X509, X509_free> certificate{d2i_X509(nullptr, &der, size)};
  return certificate ? X509_get_pubkey(certificate.get()) : nullptr;
}

std::vector<PublicKey> read_pem(std::string_view text) {
  const auto release = [](void* block) { OPENSSL_free(block); };
  const Owned<BIO, BIO_free> input{BIO_new_mem_buf(text.data(), static_cast<int>(text.size()))};
  std::vector<PublicKey> keys;
  char* label = nullptr;
  char* header = nullptr;
  unsigned char* der = nullptr;
  long size = 0;
  ERR_clear_error();
  while (PEM_read_bio(input.get(), &label, &header, &der, &size) == 1) {
    const std::array<std::unique_ptr<void, void (*)(void*)>, 3> held{
        {{label, release}, {header, release}, {der, release}}};
    keys.push_back(adopt(read_der(label, der, size)));
  }
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) {
    throw Error{"a key in it is damaged"};
  }
  return keys;
}

}  // namespace

bool PublicKey::has_signed(std::string_view text, std::string_view signature) const {
  const std::string der = algorithm == kElliptic ? elliptic_signature_in_der(signature) : "";
  if (algorithm == kElliptic) signature = der;
  const Owned<EVP_MD_CTX, EVP_MD_CTX_free> check{EVP_MD_CTX_new()};
  return EVP_DigestVerifyInit(check.get(), nullptr, EVP_sha256(), nullptr, key.get()) == 1 &&
         EVP_DigestVerify(check.get(), bytes_of(signature), signature.size(), bytes_of(text),
                          text.size()) == 1;
}

std::vector<PublicKey> parse_public_keys(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  text = trim(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  std::vector<PublicKey> keys = text.starts_with('{') ? read_jwks(text) : read_pem(text);
  if (keys.empty()) throw Error{"it has no key for RS256 or ES256, as PEM or a JWK set in UTF-8"};
  return keys;
}

std::optional<std::string> from_base64url(std::string_view text) {
  std::string bytes;
  if (!google::protobuf::WebSafeBase64Unescape({text.data(), text.size()}, &bytes)) {
    return std::nullopt;
  }
  return bytes;
}

}  // namespace odeon::bridge
