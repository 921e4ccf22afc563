package dev.roundhouse.spark.cache.model;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/** Short names for the conversions that every use of Catalyst needs. */
public final class Scala {
    private Scala() {}

    public static <T> List<T> list(scala.collection.Seq<T> items) {
        return CollectionConverters.asJava(items);
    }

    public static <T> Seq<T> seq(Collection<? extends T> items) {
        return CollectionConverters.asScala(List.<T>copyOf(items)).toList();
    }

    public static <T> Optional<T> optional(Option<T> value) {
        return OptionConverters.toJava(value);
    }
}
