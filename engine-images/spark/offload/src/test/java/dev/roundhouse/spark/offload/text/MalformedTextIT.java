package dev.roundhouse.spark.offload.text;

import dev.roundhouse.spark.offload.Engines;
import org.junit.jupiter.api.Test;

/** Only a table can give Trino text that is not UTF-8. */
class MalformedTextIT {
    @Test
    void strayBytesAreReadAsSparkReadsThem() {
        Engines engines = Engines.onLake().given("CREATE SCHEMA lake.malformed", """
                        CREATE TABLE lake.malformed.words AS SELECT string(b) AS a
                        FROM VALUES X'636166E9', X'E97465', X'80', X'31FF', X'61E697', X'7B2261223A22FC227D' AS t(b)""");
        engines.agree("""
                SELECT hex(a), md5(a), octet_length(a), is_valid_utf8(a), hex(a || 'x'), hex(trim(a)), hex(replace(a, 'a', 'b')),
                  upper(a), lower(a), initcap(a), translate(a, 'a', 'b'), contains(a, 'e'), startswith(a, 'c'), endswith(a, 'e'),
                  a LIKE '%te', a RLIKE '^.te', regexp_replace(a, '[^a-z]', '?'), split(a, 't'), split_part(a, 't', 1),
                  TRY_CAST(a AS INT), TRY_CAST(a AS DOUBLE), TRY_CAST(a AS DECIMAL), get_json_object(a, '$.a'), to_json(array(a))
                FROM lake.malformed.words""");
        engines.giveUp("SELECT levenshtein(a, 'a') FROM lake.malformed.words");
    }
}
