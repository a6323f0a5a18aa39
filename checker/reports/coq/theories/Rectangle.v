From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems Paired.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

Definition place := place_among false.
(* The product of the real intervals [low i, high i]. It makes v true when it allows 1 at v. *)
Record hypothesis := { low : nat -> R; high : nat -> R }.
Definition within (h : hypothesis) i (x : R) : bool := at_most (low h i) x && at_most x (high h i).
Definition contains (d : nat) (h : hypothesis) (x : nat -> bool) : bool :=
  forallb (fun i => within h i (if x i then 1 else 0)) (seq 0 d).
Definition decode (h : hypothesis) (v : nat) : bool := within h (2 * v) 1.

(** * Proofs *)
(** ** Rectangles *)

Definition rule_of (h : hypothesis) (i : nat) : rule := (within h i 0, within h i 1).

Lemma contains_obeys d h x :
  contains d h x = forallb (fun i => obeys false (rule_of h i) (x i)) (seq 0 d).
Proof. apply forallb_same. intros i _. unfold rule_of. now destruct (x i). Qed.

Lemma class_bounds gadget :
  bounds (fun n => contains (dimension n)) place decode gadget (check_rules false false gadget).
Proof. now apply (paired_bounds _ _ _ _ contains_obeys). Qed.

Lemma class_encodes : encodes (fun n => contains (dimension n)) place (paired_holds false).
Proof.
  apply (paired_encodes _ _ _ contains_obeys). intros allowed.
  exists {| low i := 0; high i := if allowed i then 1 else 0 |}.
  intros i. unfold rule_of, within, at_most. simpl.
  destruct (allowed i); repeat destruct (Rle_dec _ _); easy || lra.
Qed.
