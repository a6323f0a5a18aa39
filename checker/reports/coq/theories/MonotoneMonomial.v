From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems Paired.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

Definition place := place_among true.
(* A conjunction of literals x_i. It makes v true unless it demands 1 at v. *)
Record hypothesis := { needs_one : nat -> bool }.
Definition contains (d : nat) (h : hypothesis) (x : nat -> bool) : bool :=
  forallb (fun i => implb (needs_one h i) (x i)) (seq 0 d).
Definition decode (h : hypothesis) (v : nat) : bool := negb (needs_one h (2 * v)).

(** * Proofs *)
(** ** Monotone monomials *)

Definition rule_of (h : hypothesis) (i : nat) : rule := (true, negb (needs_one h i)).

Lemma contains_obeys d h x :
  contains d h x = forallb (fun i => obeys true (rule_of h i) (x i)) (seq 0 d).
Proof. apply forallb_same. intros i _. unfold rule_of. now destruct (x i), (needs_one h i). Qed.

Lemma class_bounds gadget :
  bounds (fun n => contains (dimension n)) place decode gadget (check_rules true true gadget).
Proof. now apply (paired_bounds _ _ _ _ contains_obeys). Qed.

Lemma class_encodes : encodes (fun n => contains (dimension n)) place (paired_holds true).
Proof.
  apply (paired_encodes _ _ _ contains_obeys). intros allowed.
  exists {| needs_one i := negb (allowed i) |}.
  intros i. unfold rule_of. simpl. now rewrite negb_involutive.
Qed.
