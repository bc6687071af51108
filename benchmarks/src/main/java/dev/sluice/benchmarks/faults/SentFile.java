package dev.sluice.benchmarks.faults;

import dev.sluice.benchmarks.faults.SentRecords.ExpectedOutcome;
import dev.sluice.domain.upload.Transfer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/**
 * A generated file. Some of its good rows also go to a target with keys, where all files compete for the same few slots.
 *
 * @param number its place in the order of arrival, which a replacement shares with the file that it replaces
 * @param rows by their uids
 * @param slots the uid of the row that it writes to each slot
 */
record SentFile(int number, Transfer transfer, Map<String, ExpectedOutcome> rows, Map<Integer, String> slots) {
    private static final int SLOTS = 600;
    private static final int ONE_SLOT_IN = 4;

    static SentFile generate(int number, String name, Random random) {
        Map<String, ExpectedOutcome> rows = new LinkedHashMap<>();
        Map<Integer, String> slots = new HashMap<>();
        var csv = new StringBuilder("uid,close,slot\n");
        for (int left = random.nextInt(2000, 9000); left > 0; left--) {
            String uid = name + "-" + left;
            ExpectedOutcome outcome = ExpectedOutcome.pick(random, 400);
            boolean hasSlot = left <= SLOTS && outcome == ExpectedOutcome.DELIVERED && random.nextInt(ONE_SLOT_IN) == 0;
            rows.put(uid, outcome);
            if (hasSlot) {
                slots.put(left, uid);
            }
            csv.append(uid + "," + outcome.close() + "," + (hasSlot ? left : 0) + "\n");
        }
        String path = FaultInjectionRun.FILES.code() + "." + name + ".pipeline.csv";
        String id = new UUID(random.nextLong(), number).toString();
        return new SentFile(number, Transfer.ofText(id, FaultInjectionRun.FILES, path, csv.toString()), rows, slots);
    }

    String key() {
        return transfer.key();
    }
}
