package dev.roundhouse.api.router;

/** Trino's own kinds of query, with two more for statements that it counts as DATA_DEFINITION but that define nothing. */
public enum StatementType {
    SELECT,
    EXPLAIN,
    DESCRIBE,
    INSERT,
    UPDATE,
    DELETE,
    MERGE,
    ANALYZE,
    DATA_DEFINITION,
    ALTER_TABLE_EXECUTE,
    CALL,
    /** USE, SET, PREPARE, START TRANSACTION and their like. */
    SESSION
}
