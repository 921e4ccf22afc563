package dev.roundhouse.spark.testing.ssb;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.Distributions;
import java.util.stream.IntStream;

/** The fact table. Where the specification is silent, TPC-H's rules for orders and their lines hold. */
final class LineOrders {
    private static final int MOST_LINES = 7;
    private static final int ORDERS_IN_A_FILE = 750_000;

    /** From 1 January 1992 until 151 days before the end of 1998. */
    private static final int ORDER_DAYS = 2406;

    private LineOrders() {}

    static String of(SsbData data) {
        Line line = new Line(data, "line");
        return """
                SELECT orderkey AS lo_orderkey, line AS lo_linenumber, int(custkey) AS lo_custkey,
                  int(%s) AS lo_partkey, int(%s) AS lo_suppkey, %s AS lo_orderdate,
                  priority AS lo_orderpriority, '0' AS lo_shippriority,
                  int(%s) AS lo_quantity, int(%s) AS lo_extendedprice, int(total) AS lo_ordtotalprice,
                  int(%s) AS lo_discount, int(%s) AS lo_revenue, int(%s * 6 DIV 10) AS lo_supplycost,
                  int(%s) AS lo_tax, %s AS lo_commitdate, %s AS lo_shipmode
                FROM (%s) LATERAL VIEW explode(sequence(1, int(lines))) AS line""".formatted(
                line.part(),
                line.draw().between("supplier", 1, data.suppliers()),
                dateKey("day"),
                line.quantity(),
                line.extendedPrice(),
                line.discount(),
                line.revenue(),
                line.retailPrice(),
                line.tax(),
                dateKey("date_add(day, int(%s))".formatted(line.draw().between("commit", 30, 90))),
                line.draw()
                        .oneOf("mode", Distributions.getDefaultDistributions().getShipModes()),
                orders(data));
    }

    /** Keys are the first 8 of each 32, and no customer whose key is a multiple of three orders anything. */
    private static String orders(SsbData data) {
        Draws draw = new Draws("id");
        String total = IntStream.rangeClosed(1, MOST_LINES)
                .mapToObj(number ->
                        "if(lines >= %d, %s, 0)".formatted(number, new Line(data, String.valueOf(number)).charge()))
                .collect(joining(" + "));
        return """
                SELECT id, id DIV 8 * 32 + id %% 8 + 1 AS orderkey, %s * 3 DIV 2 + 1 AS custkey,
                  date_add(DATE '1992-01-01', int(%s)) AS day, %s AS priority, %s AS lines, %s AS total
                FROM range(0, %d, 1, %d)""".formatted(
                draw.between("customer", 0, data.customers() - data.customers() / 3 - 1),
                draw.between("day", 0, ORDER_DAYS - 1),
                draw.oneOf("priority", Distributions.getDefaultDistributions().getOrderPriorities()),
                draw.between("lines", 1, MOST_LINES),
                total,
                data.orders(),
                2 * Math.ceilDiv(data.orders(), 2 * ORDERS_IN_A_FILE));
    }

    private static String dateKey(String day) {
        return "year(%1$s) * 10000 + month(%1$s) * 100 + dayofmonth(%1$s)".formatted(day);
    }

    private record Line(SsbData data, String number) {
        Draws draw() {
            return new Draws("id, " + number);
        }

        String part() {
            return draw().between("part", 1, data.parts());
        }

        String quantity() {
            return draw().between("quantity", 1, 50);
        }

        String discount() {
            return draw().between("discount", 0, 10);
        }

        String tax() {
            return draw().between("tax", 0, 8);
        }

        String retailPrice() {
            return "(90000 + %1$s DIV 10 %% 20001 + 100 * (%1$s %% 1000))".formatted(part());
        }

        String extendedPrice() {
            return quantity() + " * " + retailPrice();
        }

        String revenue() {
            return "%s * (100 - %s) DIV 100".formatted(extendedPrice(), discount());
        }

        String charge() {
            return "%s * (100 + %s) DIV 100".formatted(revenue(), tax());
        }
    }
}
