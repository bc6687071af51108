package dev.sluice.runtime.boot;

import dev.sluice.runtime.failure.Standings;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.raw.RawBucket;
import dev.sluice.runtime.run.SpentFiles;
import dev.sluice.runtime.storage.Chores;
import dev.sluice.runtime.storage.DiskUse;
import dev.sluice.runtime.storage.Places;
import dev.sluice.runtime.storage.RawRetention;
import dev.sluice.runtime.upload.Uploads;
import java.time.Duration;
import java.time.Instant;

/** The parts that watch and bound what is stored, wired together. */
final class Housekeeping {
    private Housekeeping() {}

    static Chores start(Platform platform, Routes routes, Uploads uploads, Standings failures) {
        var places = new Places(platform.home(), platform.settings(), platform.mongo());
        new DiskUse(places, platform.health().disk(), platform.settings()).addTo(routes);

        var chores = new Chores();
        chores.add("Old uploads", () -> uploads.expire(Instant.now()));
        Duration kept = Duration.ofDays(platform.settings().files().retentionDays());
        if (kept.isPositive()) {
            var client = platform.objects().asyncClient();
            var retention = new RawRetention(
                    new RawBucket(client, platform.objects().rawBucket()),
                    client,
                    new SpentFiles(platform.mongo(), failures::anyOpen));
            chores.add(
                    "Old raw files",
                    () -> retention.removeOlderThan(Instant.now().minus(kept)));
        }
        return chores;
    }
}
