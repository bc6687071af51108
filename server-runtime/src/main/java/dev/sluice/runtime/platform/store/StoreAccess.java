package dev.sluice.runtime.platform.store;

import org.jspecify.annotations.Nullable;

/** How to reach the object store, and what Sluice's buckets are called. */
public record StoreAccess(
        String endpoint,
        String accessKey,
        String secretKey,
        @Nullable String region,
        String rawBucket,
        String failureBucket,
        String dataBucket) {
    @Override
    public String toString() {
        return endpoint;
    }
}
