package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.indexer.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TeamWithdrawalTest extends TeamOfTwo {
    @BeforeEach
    void publishTwoSessions() throws IOException {
        alice.claude(SHOP, user("kept"));
        alice.claude(SHOP, user("regretted"));
        alice.publish();
    }

    @Test
    void aWithdrawnSessionStaysOutEvenOfANewStoreUntilThatIsUndone() throws IOException {
        String key = alice.keyOf("regretted");
        assertThat(alice.ask("team", "withdraw", key).number("removed")).isEqualTo(1);
        assertThat(bob.found()).containsExactly("alice: kept");

        alice.append(SHOP, user("more"));
        Disk.deleteTree(alice.terminal().store());
        alice.publish();
        assertThat(published()).containsExactly("kept");
        assertThat(node.documents(index, "session")).hasSize(1);

        alice.ask("team", "withdraw", "--undo", key);
        alice.publish();
        assertThat(published()).containsExactlyInAnyOrder("kept", "regretted", "more");
    }

    @Test
    void aWithdrawnProjectKeepsItsLaterSessionsOutEvenAfterARestore() throws IOException {
        assertThat(alice.ask("team", "withdraw", "--project", "shop").number("removed"))
                .isEqualTo(2);
        alice.ask("backup", folder.resolve("backup.zip").toString());
        Disk.deleteTree(alice.terminal().store());
        alice.ask("restore", folder.resolve("backup.zip").toString());
        alice.claude(SHOP, user("later"));
        assertThat(alice.run("team", "publish").out()).contains("3 of the sessions of 'shop' were withdrawn");
        assertThat(published()).isEmpty();
    }

    @Test
    void anUndoThatWouldChangeNothingIsRefused() {
        assertThat(alice.run("team", "withdraw", "--undo", alice.keyOf("kept")).err())
                .contains("has not been withdrawn");
        alice.ask("team", "withdraw", "--project", "shop");
        assertThat(alice.run("team", "withdraw", "--undo", alice.keyOf("kept")).err())
                .contains("The whole project /work/shop is withdrawn");
        assertThat(alice.ask("team", "withdraw", "--undo", "--project", "shop").number("sessions"))
                .isEqualTo(2);
        assertThat(alice.publish().number("entries")).isEqualTo(2);
    }

    @Test
    void aWithdrawalWaitsForAClusterThatIsAway() {
        proxy.handler = request -> ClusterProxy.Reply.DROP;
        Terminal.Result result = alice.run("team", "withdraw", alice.keyOf("regretted"));
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).contains("NOT YET REMOVED");
        assertThat(alice.ask("team", "status").number("waiting_removals")).isEqualTo(1);

        proxy.handler = proxy::forward;
        alice.publish();
        assertThat(published()).containsExactly("kept");
    }

    @Test
    void forgetRemovesAtOnce() {
        assertThat(alice.run("forget", "--yes", alice.keyOf("regretted")).err())
                .contains("removed 1 session from the team's cluster");
        assertThat(published()).containsExactly("kept");
    }

    @Test
    void forgetFindsASessionWhoseIdIsMasked() throws IOException {
        alice.configure(proxy.address(), "team.share = shop", "redact = s\\d{4}");
        alice.publish();
        alice.run("forget", "--yes", alice.keyOf("regretted"));
        assertThat(published()).containsExactly("kept");
    }

    @Test
    void excludeAlsoRemovesWhatANewStoreNeverRead() throws IOException {
        Disk.deleteTree(alice.terminal().store());
        alice.configure(proxy.address(), "team.share = shop", "exclude = " + SHOP);
        assertThat(alice.publish().get("removed").items()).hasSize(2);
        assertThat(published()).isEmpty();
    }

    @Test
    void aServerDoesNotBringBackWhatAnotherMachineWithdrew() throws IOException {
        Teammate laptop = new Teammate(folder.resolve("laptop"), "alice", index);
        laptop.configure(proxy.address());
        laptop.ask("team", "withdraw", alice.keyOf("regretted"));
        alice.append(SHOP, user("more"));
        alice.ask("sync");
        alice.keepUp();
        assertThat(published()).containsExactly("kept");
    }

    @Test
    void aServerRemovesWhatWasForgottenWhileTheClusterWasAway() throws IOException {
        proxy.handler = request -> ClusterProxy.Reply.DROP;
        assertThat(alice.run("forget", "--yes", alice.keyOf("regretted")).err()).contains("NOT YET REMOVED");
        proxy.handler = proxy::forward;
        assertThat(alice.found()).containsExactly("alice: kept");
        assertThat(published()).hasSize(2);

        Process server = alice.terminal().start("watch");
        try {
            eventually(() -> published().equals(List.of("kept")));
        } finally {
            server.destroy();
            server.onExit().join();
        }
    }

    @Test
    void aSessionThatOnlyTheClusterStillHoldsStaysUntilItsOwnerWithdrawsIt() throws IOException {
        Files.delete(alice.lastTranscript());
        Disk.deleteTree(alice.terminal().store());
        assertThat(alice.run("team", "publish").out()).contains("keeps 1 of your sessions that this store lacks");
        String key = bob.hits("regretted").getFirst().text("session_key");

        assertThat(bob.run("team", "withdraw", key).err()).contains("Only your own sessions");
        assertThat(published()).hasSize(2);
        alice.ask("team", "withdraw", key);
        assertThat(published()).containsExactly("kept");
    }
}
