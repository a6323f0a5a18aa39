From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems Cones Signed.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

(* The ball { x : distance(x, centre) <= radius }. It makes v true when centre v >= 0. *)
Record hypothesis := { centre : nat -> R; radius : R }.
Definition contains (d : nat) (h : hypothesis) (x : nat -> R) : bool :=
  at_most (sqrt (sum (fun i => (x i - centre h i) ^ 2) (seq 0 d))) (radius h).
Definition decode (h : hypothesis) (v : nat) : bool := at_most 0 (centre h v).

(** * Proofs *)
(** ** Balls *)

Lemma distance_height n w x :
  sum (fun i => (x i - w i) ^ 2) (seq 0 n) = sum (fun i => w i ^ 2) (seq 0 n) - height 1 n w x.
Proof. unfold height. rewrite RMicromega.Q2R_1. induction (seq 0 n); cbn [sum]; lra. Qed.

Lemma squares_nonnegative (f : nat -> R) l : 0 <= sum (fun i => f i ^ 2) l.
Proof. induction l; cbn [sum]; [lra | auto using Rplus_le_le_0_compat, pow2_ge_0]. Qed.

Lemma class_bounds gadget proof : bounds contains place decode gadget (check_cones 1 gadget proof).
Proof.
  apply signed_bounds. intros n h x y order. unfold contains. rewrite !at_most_true.
  apply Rle_trans, sqrt_le_1_alt. rewrite !distance_height. lra.
Qed.

(* An assignment becomes the centre 1 or -1, with radius^2 = n + level. If that is negative, the
   ball is empty. *)
Lemma class_encodes level : encodes contains place (signed_holds 1 (Qle_bool (- level))).
Proof.
  apply signed_encodes. intros n a. set (r2 := INR n + Q2R level).
  exists {| centre v := sign (a v); radius := if Rle_dec 0 r2 then sqrt r2 else -1 |}.
  intros x q Hq. rewrite <- at_most_Q, <- Hq. apply eq_true_iff_eq. unfold contains.
  rewrite !at_most_true. cbn [centre radius]. to_reals. set (d2 := sum _ _).
  assert (positive : 0 <= d2) by apply squares_nonnegative. pose proof (sqrt_pos d2).
  assert (d2 = INR n - height 1 n (fun v => sign (a v)) x).
  { unfold d2. rewrite distance_height, (sum_ext _ (fun _ => 1)), sum_const, seq_length; [lra|].
    intros v _. destruct (a v); simpl; lra. }
  destruct (Rle_dec 0 r2); unfold r2 in *; [|lra].
  split; [intros ?%sqrt_le_0 | intros; apply sqrt_le_1_alt]; lra.
Qed.
