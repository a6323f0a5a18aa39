From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems Cones Signed.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

(* The open half-space { x : w.x > threshold }. It makes v true when w v >= 0. *)
Record hypothesis := { w : nat -> R; threshold : R }.
Definition contains (d : nat) (h : hypothesis) (x : nat -> R) : bool :=
  negb (at_most (sum (fun i => w h i * x i) (seq 0 d)) (threshold h)).
Definition decode (h : hypothesis) (v : nat) : bool := at_most 0 (w h v).

(** * Proofs *)
(** ** Open half-spaces *)

Lemma class_bounds gadget proof : bounds contains place decode gadget (check_cones 0 gadget proof).
Proof.
  apply signed_bounds. intros n h x y. unfold contains.
  rewrite !height_flat, !negb_true_iff, <- !not_true_iff_false, !at_most_true. lra.
Qed.

(* An assignment becomes w = 1 or -1, with the threshold `level`. *)
Lemma class_encodes level :
  encodes contains place (signed_holds 0 (fun q => negb (Qle_bool q (level + level)))).
Proof.
  apply signed_encodes. intros n a. exists {| w v := sign (a v); threshold := Q2R level |}.
  intros x q. rewrite height_flat, <- at_most_Q. intros <-. apply (f_equal negb), eq_true_iff_eq.
  rewrite !at_most_true. to_reals. simpl. lra.
Qed.
