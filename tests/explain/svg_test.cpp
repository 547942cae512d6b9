#include "explain/svg.hpp"

#include <gtest/gtest.h>

namespace bearings::explain {
namespace {

std::string title_of(std::string_view typed) {
  const std::string document = Svg(typed, "").finish();
  const std::size_t first = document.find("<title>") + 7;
  return document.substr(first, document.find("</title>") - first);
}

TEST(Svg, TextStaysText) {
  EXPECT_EQ(title_of("<a href=\"x\">&amp;"), "&#60;a href=\"x\"&#62;&#38;amp;");
  EXPECT_EQ(title_of("Mr\xC3\xB3wki \xF0\x9F\x90\x9C"), "Mr&#243;wki &#128028;");
}

TEST(Svg, WhatXmlForbidsIsReplaced) {
  for (const char* typed :
       {"\x01", "\x80", "\xC3", "\xE2\x82", "\xED\xA0\x80", "\xEF\xBF\xBF", "\xFF"}) {
    EXPECT_EQ(title_of(std::string(typed) + "z"), "&#65533;z");
  }
}

TEST(Svg, LongTextIsCut) {
  EXPECT_EQ(title_of(std::string(100'000, 'a')), std::string(200, 'a') + "...");
}

}  // namespace
}  // namespace bearings::explain
