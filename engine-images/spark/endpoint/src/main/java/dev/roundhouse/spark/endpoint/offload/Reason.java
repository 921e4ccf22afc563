package dev.roundhouse.spark.endpoint.offload;

import dev.roundhouse.spark.endpoint.errors.ErrorCode;

/** Why a read does not run on Trino, with the error that it gets if Spark may not run it either. */
enum Reason {
    SESSION(ErrorCode.NOT_SUPPORTED),
    CACHE(ErrorCode.NOT_SUPPORTED),
    FUNCTION(ErrorCode.NOT_SUPPORTED),
    OPERATOR(ErrorCode.NOT_SUPPORTED),
    TYPE(ErrorCode.NOT_SUPPORTED),
    TABLE(ErrorCode.NOT_SUPPORTED),
    SETTING(ErrorCode.NOT_SUPPORTED),
    ORDER(ErrorCode.NOT_SUPPORTED),
    SIZE(ErrorCode.NOT_SUPPORTED),
    UNFIT(ErrorCode.NOT_SUPPORTED),
    UNAVAILABLE(ErrorCode.GENERIC_INSUFFICIENT_RESOURCES),
    QUEUED(ErrorCode.GENERIC_INSUFFICIENT_RESOURCES),
    GAVE_UP(ErrorCode.NOT_SUPPORTED),
    HELD_TOO_MUCH(ErrorCode.GENERIC_INSUFFICIENT_RESOURCES),
    TRINO_FAILED(ErrorCode.GENERIC_INTERNAL_ERROR),
    /** A bug of ours. */
    FAULT(ErrorCode.GENERIC_INTERNAL_ERROR);

    private final ErrorCode code;

    Reason(ErrorCode code) {
        this.code = code;
    }

    ErrorCode code() {
        return code;
    }
}
