package dev.roundhouse.api.spark;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

@ValidationRule(
        value = "!has(self.catalog) || self.location.matches('^s3a?://')",
        message = "a catalog lends its storage.s3, so the location has to be on S3",
        fieldPath = ".catalog")
public record CacheSpec(
        @Required
        @Size(max = 512)
        @ValidationRule(
                value = "self.matches('^[a-z][a-z0-9]*://') && self.startsWith('file:') == self.matches('^[^/]*///')",
                message =
                        "a URI is needed, such as s3://bucket/cache, hdfs://namenode/cache or file:///mnt/shared/cache")
        @ValidationRule(
                value = "!self.matches('^[^/]*//[^/]*/?$')",
                message = "the cache needs a folder of its own, not a whole bucket or file system")
        @ValidationRule(
                value = "!self.matches('^[^/]*//[^/]*:[^/]*@')",
                message = "a location can't hold a password: keys come from a Catalog")
        @ValidationRule(
                value = "self.matches('^[-A-Za-z0-9._=@:/]*$') && !self.matches('/[.]+(/|$)|[^:/]//|////|//[^/]*/.*:')",
                message = "a folder's name has only letters, digits and . _ - = @, and is not empty or only dots")
        @JsonPropertyDescription(
                "The folder that holds definitions and rows, as a Hadoop URI, outside every catalog's warehouse. A file: URI has to be on a volume that all pods share.")
        String location,

        @Size(max = 128)
        @Pattern("^[^\\s.]+$")
        @JsonPropertyDescription(
                "The Iceberg catalog, by its name in SQL, whose storage.s3 gives the endpoint and keys for the location's bucket. When absent, one whose warehouse is in that bucket, or else Hadoop's settings.")
        @Nullable
        String catalog) {}
