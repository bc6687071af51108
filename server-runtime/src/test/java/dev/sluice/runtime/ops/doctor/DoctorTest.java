package dev.sluice.runtime.ops.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.RuntimeApi.Finding;
import dev.sluice.runtime.platform.settings.Timeout;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.store.StoreAccess;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.DeleteBucketNotificationArgs;
import io.minio.RemoveBucketArgs;
import io.minio.SetBucketVersioningArgs;
import io.minio.messages.VersioningConfiguration;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DoctorTest {
    private static final String BUNDLE = """
            pipelines:
              - pipelineCode: prices
                processorId: %s
                startNodeId: store
                nodes: {store: {type: end, target_id: prices}}
                targets: {prices: {connector: local-mongodb, collection: prices}}
            """;

    @Test
    void eachFaultOfARunningRuntimeIsReportedWithAdvice() throws Exception {
        try (TestRuntime runtime = TestRuntime.builder()
                .setting("process.queues", "served")
                .timeout(Timeout.FIRST_POLL, Duration.ofSeconds(2))
                .start()) {
            runtime.apply(TestRuntime.newProject(), BUNDLE.formatted("served"));
            awaitHealth(runtime);
            assertThat(runtime.cli("doctor").out())
                    .containsPattern("bucket +ok +failure-logs")
                    .containsPattern("notifications +ok +oss-raw announces")
                    .containsPattern("workers +ok +1 on the queue served");

            breakEverything(runtime);
            Cli broken = runtime.cli("doctor");

            assertThat(broken.exitCode()).isOne();
            assertThat(broken.out())
                    .containsPattern("bucket +FAULT +The bucket oss-data is missing. Restart")
                    .containsPattern("versioning +FAULT +oss-raw is not versioned.* Restart")
                    .containsPattern(
                            "notifications +FAULT +oss-raw does not announce.* 60 seconds.* neither loaded nor reported. Restart")
                    .containsPattern("workers +FAULT +No worker polls the queue forgotten.* --queues forgotten")
                    .containsPattern("workers +ok +1 on the queue served");
            assertAnExternalStoreMayLackThem(runtime.credentials().s3());

            runtime.stop();
            runtime.setting("process.queues", "served,forgotten");
            runtime.start();
            awaitHealth(runtime);
        }
    }

    private static void breakEverything(TestRuntime runtime) throws Exception {
        runtime.apply(TestRuntime.newProject(), BUNDLE.formatted("forgotten"));
        runtime.minio()
                .removeBucket(RemoveBucketArgs.builder().bucket("oss-data").build());
        runtime.minio()
                .deleteBucketNotification(
                        DeleteBucketNotificationArgs.builder().bucket("oss-raw").build());
        runtime.minio()
                .setBucketVersioning(SetBucketVersioningArgs.builder()
                        .bucket("oss-raw")
                        .config(new VersioningConfiguration(VersioningConfiguration.Status.SUSPENDED, null, null, null))
                        .build());
    }

    private static void assertAnExternalStoreMayLackThem(StoreAccess store) {
        assertThat(asUnmanaged(store, store.secretKey()))
                .filteredOn(finding -> !finding.check().equals("bucket"))
                .hasSize(2)
                .allMatch(finding -> finding.ok() && finding.message().contains("To change that"));
        assertThat(asUnmanaged(store, "a wrong secret"))
                .hasSize(3)
                .allMatch(finding -> !finding.ok() && finding.message().contains("Check objectStore.accessKey"));
    }

    private static List<Finding> asUnmanaged(StoreAccess s3, String secret) {
        try (var store = new ObjectStore(new StoreAccess(
                s3.endpoint(),
                s3.accessKey(),
                secret,
                s3.region(),
                s3.rawBucket(),
                s3.failureBucket(),
                s3.dataBucket()))) {
            return new BucketChecks(store, false, 60).findings();
        }
    }

    private static void awaitHealth(TestRuntime runtime) {
        await().atMost(Duration.ofMinutes(2)).untilAsserted(() -> {
            Cli doctor = runtime.cli("doctor");
            assertThat(doctor.exitCode()).as(doctor.out()).isZero();
        });
    }
}
