package dev.roundhouse.spark.offload.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class EncodingsIT {
    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Encodings.FAMILY);
    }

    @Test
    void ofText() {
        engines.agreeOn(
                "(ascii(a), ascii(reverse(a)), hex(a), encode(a, 'utf-8'), to_binary(a, 'utf8'), is_valid_utf8(a),"
                        + " url_encode(a || '~*+'), md5(a), sha1(a), sha2(a, 0), sha2(a, 512), crc32(a))",
                Input.STRING);
        engines.refuse("SELECT sha2('a', 384)", "length");
        engines.refuse("SELECT encode('a', 'UTF-16')", "character set");
    }

    @Test
    void ofNumbers() {
        engines.agreeOn("(chr(a), hex(a))", Input.BIGINT);
    }

    @Test
    void ofBytes() {
        engines.agreeOn("(hex(a), base64(a), decode(a, 'UTF-8'))", Input.BINARY);
        engines.agreeOn(
                "(base64(space(a)), unbase64(base64(space(a))))", Input.of("INT", "56", "57", "58", "114", "200"));
    }

    @Test
    void toBytes() {
        Input digits = Input.quoted("STRING", "", "f", "0aF", "00ff", "g", " 1", "é1");
        engines.agreeOn("unhex(a)", digits);
        engines.agreeOn("to_binary(a)", digits);
        assertThat(engines.agreeOrGiveUpOn(
                        "(unbase64(a), to_binary(a, 'base64'))",
                        Input.quoted("STRING", "", "YQ==", "YQ", "YWI=", "YW\r\nJj", "Y Q")))
                .containsExactly("['Y Q']");
    }

    @Test
    void urlsAreDecoded() {
        Input urls = Input.quoted(
                "STRING", "", "a+b%20c%2b", "é%C3%a9😀", "%FF%e2%82", "%00", "%", "é%4", "%4g", "%%41", "%41%");
        engines.agreeOn("url_decode(a)", urls);
        engines.agreeOn("try_url_decode(a)", urls);
        engines.giveUp("SELECT url_decode('%+1')", "SELECT try_url_decode('%٤١')");
    }
}
