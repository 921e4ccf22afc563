package dev.roundhouse.spark.offload.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class JsonIT {
    private static final Input DOCUMENTS = Input.quoted(
            "STRING",
            "",
            " ",
            "null",
            "1",
            "\"a\"",
            "{}",
            "[]",
            "nonsense",
            "{\"a\":1",
            "{\"a\":1,}",
            "{\"a\":1} trailing",
            "{\"a\":1,\"b\":tru}",
            "{\"a\":01}",
            "{\"a\":NaN}",
            "{a:1}",
            "{\"a\":null}",
            "{\"a\":\"null\"}",
            "{\"a\":\"\"}",
            "{\"b\":2,\n\t\"a\" : true}",
            "{\"a\":1.10}",
            "{\"a\":1e2}",
            "{\"a\":-0}",
            "{\"a\":-0.0}",
            "{\"a\":12345678.9}",
            "{\"a\":0.1234567890123456789}",
            "{\"a\":123456789012345678901234567890}",
            "{\"a\":\"it's é😀\\n\\\"\\/\"}",
            "{\"a\":\"\\ud83d\\ude00\"}",
            "{\"\\u0061\":\"Infinity\"}",
            "{\"a\":\"\\x\"}",
            "{\"a\":1,\"z\":\"\\x\"}",
            "{\"a\":{\"z\": 1.50, \"b\": [1, null, \"é\\u001f\\u007f\\/\"], \"y\":1E-3}}",
            "{\"a\":[null,{\"b\":\"x\"}]}",
            "{\"a\":{\"0\":5,\"1\":{\"b\":6}}}",
            "[{\"a\":1},[2,3],null]",
            "[null]",
            "[1,2",
            "{\"0\":7,\"x y\":8,\"q\\\"\":9}",
            "{\"x\":{\"a\":1},\"y\":{\"a\":2}}");
    private static final String READING = "(get_json_object(a, '$.a'), get_json_object(a, '$.a.b'),"
            + " get_json_object(a, '$.a[1].b'), get_json_object(a, '$.a[0]'), get_json_object(a, '$[0]'),"
            + " get_json_object(a, '$.0'), get_json_object(a, \"$['x y']\"), get_json_object(a, '$.q\"'))";

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(JsonReading.FAMILY, JsonWriting.FAMILY);
    }

    @Test
    void paths() {
        engines.agreeOn(READING, DOCUMENTS);
        engines.refuse("SELECT get_json_object('[]', '$[*]')", "path");
        engines.refuse("SELECT get_json_object('[]', '$. a')", "path");
        engines.refuse("SELECT get_json_object('[]', NULL)", "path");
    }

    @Test
    void lengthsAndKeys() {
        engines.agreeOn("(json_array_length(a), json_object_keys(a))", DOCUMENTS);
        engines.giveUp("SELECT json_object_keys('{\"a\":1,\"a\":2}')");
    }

    @Test
    void whatTheParsersReadDifferentlyIsLeftToSpark() {
        Input odd = Input.quoted(
                "STRING",
                "{'a':1}",
                "{\"a\":\"\t\"}",
                "{\"a\":null,\"a\":2}",
                "{\"a\":\"\\ud83d\"}",
                "{\"a\":2e23}",
                "{\"a\":1e999}",
                "{\"a\":[\"😀\"]}",
                "{\"a\":" + "1".repeat(1001) + "}",
                "{\"a\":1,\"b\":" + "[".repeat(1001) + "]".repeat(1001) + "}");
        assertThat(engines.agreeOrGiveUpOn("get_json_object(a, '$.a')", odd))
                .hasSize(odd.values().size() - 1);
        engines.agree("SELECT get_json_object('{\"a\":1,\"a\":2}', '$.a')");
    }

    @Test
    void writing() {
        engines.agreeOn(
                "to_json(named_struct('t\"é', a, 'n', b, 'list', c, 'map', d))",
                Input.quoted("STRING", "", "\"\\/\n\u0001\u001f\u007f", "é😀"),
                Input.quoted("DOUBLE", "1E7", "NaN", "-Infinity"),
                Input.of(
                        "ARRAY<STRUCT<x: DECIMAL(9,8), y: BOOLEAN>>", "array()", "array((0, true), NULL, (1.5, NULL))"),
                Input.of("MAP<INT, DATE>", "map()", "map(2, DATE '2020-01-02', 1, NULL)"));
        engines.refuse("SELECT to_json(array(1), map('pretty', 'true'))", "options");
        engines.refuse("SELECT to_json(array(X'00'))", "bytes");
    }

    @Test
    void tuples() {
        String documents = " FROM VALUES (" + String.join("), (", DOCUMENTS.values()) + ") AS t(a)";
        engines.agree(
                "SELECT a, json_tuple(a, 'a', 'b', '0', 'a', 'x y', 'q\"', '', '*')" + documents,
                "SELECT a, b" + documents + " LATERAL VIEW OUTER json_tuple(a, 'a') AS b");
        engines.giveUp("SELECT json_tuple('{\"a\":1,\"a\":2}', 'a')");
        engines.refuse("SELECT json_tuple(a, a)" + documents, "varies");
    }
}
